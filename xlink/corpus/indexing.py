from xlink.corpus.project import Project


class Indexing(Project):
    pass
