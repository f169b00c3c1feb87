"""The commands, from the typer app. Its own help is not used, since typer's versions word it
differently and wrap it to the terminal.
"""

from pathlib import Path
from typing import get_args, get_type_hints

from typer.main import get_command

from variantry_apps.cli.app import app_with

from .markdown import prose, table

PLACEHOLDERS = {int: "N", float: "NUMBER", Path: "PATH"}


def commands():
    return "".join(section(words, command) for words, command in walk(get_command(app_with())))


def walk(command, words="variantry"):
    if command.callback:
        yield words, command
    for name, each in getattr(command, "commands", {}).items():
        yield from walk(each, f"{words} {name}")


def section(words, command):
    types = get_type_hints(command.callback)
    shown = [each for each in command.params if not each.hidden]
    names = {each: spelled(each, types[each.name]) for each in shown}
    usage = [words, *(names[each] for each in shown if each.required or is_argument(each))]
    rows = [(f"`{names[each]}`", meaning(each, types[each.name])) for each in shown]
    text = f"\n## {words}\n\n" + (f"`{' '.join(usage)}`\n\n" if usage[1:] else "")
    return f"{text}{prose(command.help)}\n\n{table(['argument or flag', 'meaning'], rows)}"


def is_argument(parameter):
    return parameter.param_type_name == "argument"


def spelled(parameter, kind):
    if is_argument(parameter):
        name = parameter.metavar or parameter.name.upper()
        return name if parameter.required or name.startswith("[") else f"[{name}]"
    names = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    value = parameter.metavar or PLACEHOLDERS.get((get_args(kind) or [kind])[0], "TEXT")
    return names if parameter.is_flag else f"{names} {value}"


def meaning(parameter, kind):
    default, sentences = parameter.default, [prose(parameter.help)]
    if choices := [each for each in get_args(kind) if isinstance(each, str)]:
        sentences.append(f"It is one of {', '.join(f'`{each}`' for each in choices)}.")
    if parameter.multiple and "several" not in parameter.help:
        sentences.append("You can give several.")
    if parameter.secondary_opts:
        default = (parameter.opts if default else parameter.secondary_opts)[0]
    if parameter.show_default and default is not False and default not in (None, ""):
        sentences.append(f"The default is `{default}`.")
    if parameter.envvar:
        sentences.append(f"The environment variable `{parameter.envvar}` sets it too.")
    return " ".join(sentences)


WRITERS = [commands]
