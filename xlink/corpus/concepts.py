from xlink.corpus.project import Project


class Concepts(Project):
    pass
