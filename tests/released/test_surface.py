"""A program that was written against the release keeps working: the surface only grows."""

from tests.released import surface


def split(parameters):
    """Those that may be given by position, and those that may be given by name."""
    by_place = [p for p in parameters if p[1] in ("POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")]
    return by_place, {name: default for name, kind, default in parameters if "VAR" not in kind}


def test_exports_keep_their_fields_and_methods(recorded):
    exports = surface.exports()
    for name, then in recorded["surface"]["exports"].items():
        now, count = exports[name], len(then["fields"])
        assert set(then["bases"]) <= set(now["bases"])
        assert now["fields"][:count] == then["fields"], name
        assert all(has_default for _, has_default in now["fields"][count:]), name
        for method, parameters in then["methods"].items():
            (old_places, old_names), (places, names) = (
                split(parameters),
                split(now["methods"][method]),
            )
            assert [p[:2] for p in places[: len(old_places)]] == [p[:2] for p in old_places], method
            assert old_names.keys() <= names.keys(), method
            assert all(names[n] == default for n, default in old_names.items() if default), method
            assert all(names[new] for new in names.keys() - old_names.keys()), method


def test_commands_keep_their_arguments_and_flags(recorded):
    commands = surface.commands()
    for name, then in recorded["surface"]["commands"].items():
        now = commands[name]
        assert len(now["arguments"]) >= len(then["arguments"]), name
        assert sum(now["arguments"]) <= sum(then["arguments"]), name
        assert then["options"].keys() <= now["options"].keys(), name
        assert all(then["options"].get(flag) for flag, needed in now["options"].items() if needed)


def test_routes_keep_their_inputs_and_answers(recorded):
    routes = surface.routes()
    for name, then in recorded["surface"]["routes"].items():
        now = routes[name]
        assert then["inputs"].keys() <= now["inputs"].keys(), name
        assert all(then["inputs"].get(key) for key, needed in now["inputs"].items() if needed), name
        assert set(then["answer"]) <= set(now["answer"]), name
