"""`xlink users add`, `list` and `remove`."""

import secrets
import sys
from functools import partial
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, app, command
from xlink.cli.console import plain, show_json, show_table
from xlink.corpus import Corpus
from xlink.model.results import Role

_users = typer.Typer(help="Give a team logins for the web page.", no_args_is_help=True)
app.add_typer(_users, name="users")
users_command = partial(command, group=_users)

UserName = Annotated[str, typer.Argument(help="The name to log in with.")]


@users_command
def add(
    corpus: Corpus,
    name: UserName,
    role: Annotated[Role, typer.Option(help="A reader can change nothing.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Give a new password or role.")
    ] = False,
) -> None:
    """Add a login. The password is asked for, read from a pipe, or else made up and printed."""
    if sys.stdin.isatty():
        prompt = "Password (leave it empty to have one made up)"
        given = typer.prompt(
            prompt, "", hide_input=True, confirmation_prompt=True, show_default=False, err=True
        )
    else:
        given = sys.stdin.readline().rstrip("\r\n")
    password = given or secrets.token_urlsafe(15)
    user = corpus.add_user(name, role, password, replace=replace)
    print(f"{plain(user.name)} can now log in, as {'an' if role == 'editor' else 'a'} {role}.")
    if not given:
        print(f"Password: {password}")


@users_command
def list_(corpus: Corpus, json: JsonFlag = False) -> None:
    """List the logins."""
    found = corpus.users()
    if json:
        return show_json(found)
    rows = ([user.name, user.role] for user in found)
    return show_table(["Name", "Role"], rows) if found else print("No logins yet.")


@users_command
def remove(corpus: Corpus, name: UserName) -> None:
    """Remove a login, and end its sessions. What it has written keeps its name."""
    corpus.remove_user(name)
    print(f"{plain(name)} can no longer log in.")
