"""What programs can rely on in the xlink that is installed, as plain data."""

import dataclasses
import inspect
import json

import typer.main

import xlink
from xlink.cli import app
from xlink.web.app import create_app


def parameters(function):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def exports():
    classes = {name: getattr(xlink, name) for name in xlink.__all__}
    return {
        name: {
            "bases": [base.__name__ for base in found.__mro__ if base.__name__ in classes],
            "fields": [
                [f.name, f.default is not dataclasses.MISSING or callable(f.default_factory)]
                for f in (dataclasses.fields(found) if dataclasses.is_dataclass(found) else ())
            ],
            "methods": {
                method: parameters(function)
                for method, function in inspect.getmembers(found, inspect.isfunction)
                if not method.startswith("_") or (name, method) == ("Corpus", "__init__")
            },
        }
        for name, found in classes.items()
        if inspect.isclass(found)
    }


def commands():
    group = typer.main.get_command(app)
    return {
        name: {
            "arguments": [p.required for p in command.params if p.param_type_name == "argument"],
            "options": {
                flag: p.required
                for p in command.params
                if p.param_type_name == "option"
                for flag in p.opts
            },
        }
        for name, command in {"": group, **group.commands}.items()
    }


def routes():
    """Each route's inputs, with whether they are required, and the fields of its answer."""
    api = create_app(xlink.Corpus()).openapi()

    def opened(schema):
        name = schema.get("$ref", "").rpartition("/")[2]
        return api["components"]["schemas"][name] if name else schema

    def fields(schema, prefix=""):
        schema = opened(schema)
        for part in [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
            yield from fields(part, prefix)
        for name, part in schema.get("properties", {}).items():
            yield prefix + name
            yield from fields(part, f"{prefix}{name}.") if prefix.count(".") < 2 else ()

    def json_of(message):
        return opened(message.get("content", {}).get("application/json", {}).get("schema", {}))

    found = {}
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            body = json_of(route.get("requestBody", {}))
            inputs = {p["name"]: p["required"] for p in route.get("parameters", ())}
            inputs |= {f: f in body.get("required", ()) for f in body.get("properties", ())}
            answer = sorted(set(fields(json_of(route["responses"].get("200", {})))))
            found[f"{method.upper()} {path}"] = {"inputs": inputs, "answer": answer}
    return found


if __name__ == "__main__":
    print(json.dumps({"exports": exports(), "commands": commands(), "routes": routes()}))
