"""`variantry serve`: the workshop and the HTTP service."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

import typer

from variantry import VariantryError, quote

from ..support.plugin_files import REGISTERED
from .arguments import Plugins

_KEY_VARIABLE = "VARIANTRY_OPERATOR_KEY"
_METRICS_VARIABLE = "VARIANTRY_METRICS_KEY"
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="VARIANTRY_DATABASE",
        help="A SQLite file, or the URL of a PostgreSQL database. By default it is variantry.db "
        "in this folder if that exists, or else in your user's folder for data.",
    ),
]


def serve(
    file: Annotated[
        Path | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A definition to show. The page follows each change to it.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    database: Database = None,
    rate: Annotated[
        int, typer.Option(min=1, help="How many requests a client may make each second.")
    ] = 1000,
    operator_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            envvar=_KEY_VARIABLE,
            help="A secret for managing matches. Opening a match and analysis then need it.",
        ),
    ] = None,
    metrics_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY", envvar=_METRICS_VARIABLE, help="A secret that can only read /metrics."
        ),
    ] = None,
    prefix: Annotated[
        str,
        typer.Option(metavar="PATH", help="The path at which a proxy shows it, such as /referee."),
    ] = "",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A domain name by which it may be called. You can give several."
        ),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="FORWARDED_ALLOW_IPS",
            help="The address or network of a proxy that sets X-Forwarded-For.",
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", help="A site whose pages may call the service. You can give several."
        ),
    ] = None,
    no_workshop: Annotated[
        bool, typer.Option("--no-workshop", help="Serve only the routes for programs.")
    ] = False,
    refund_downtime: Annotated[
        bool,
        typer.Option(
            "--refund-downtime/--no-refund-downtime",
            help="Give clocks back the time that they lost while the service was down.",
        ),
    ] = True,
    paused: Annotated[
        bool,
        typer.Option(
            "--paused", help="Pause every match before any clock runs, as for a restored database."
        ),
    ] = False,
    log_level: Annotated[
        Literal["debug", "info", "warning"],
        typer.Option(case_sensitive=False, help="With warning, requests are not logged."),
    ] = "info",
    plugins: Plugins = None,
) -> None:
    """Run the workshop in a browser, and referee matches over HTTP."""
    with needing_the_server_extra("serve"):
        from ..service import app, settings
    if file and no_workshop:
        raise VariantryError("only the workshop can show a file, so leave out --no-workshop")
    chosen = settings.Settings(
        database,
        rate,
        tuple(REGISTERED),
        file,
        operator_key=_key(operator_key, _KEY_VARIABLE, "the operator's key"),
        metrics_key=_key(metrics_key, _METRICS_VARIABLE, "the key for metrics"),
        prefix=_prefix(prefix),
        hosts=tuple(map(_host, _each(allow_host))),
        proxies=tuple(map(_network, _each(trust_proxy))),
        origins=tuple(map(_origin, allow_origin or ())),
        workshop=not no_workshop,
        refund_downtime=refund_downtime,
        paused=paused,
    )
    if paused and not chosen.operator_key:
        raise VariantryError("--paused needs an operator's key, to unpause the matches")
    app.serve(chosen, host, port, log_level)


@contextmanager
def needing_the_server_extra(command: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'install variantry with its extra, as in pip install ".[server]"'
        raise VariantryError(f"{command} needs {error.name}; {advice}") from None


def _key(given: str | None, variable: str, what: str) -> str | None:
    # An empty variable reads as none at all, which would leave the service open to everybody.
    key = os.environ.get(variable) if given is None else given
    if key is not None and not re.fullmatch("[!-~]+", key := key.strip()):
        raise VariantryError(f"{what} should be ASCII text without spaces, and not empty")
    return key


def _each(values: list[str] | None) -> list[str]:
    return " ".join(values or ()).replace(",", " ").split()


def _prefix(path: str) -> str:
    prefix = f"/{path.strip().strip('/')}".removesuffix("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise VariantryError(f"--prefix should be a path like /referee, not {quote(path)}")
    return prefix


def _host(name: str) -> str:
    """As a browser sends it: in lower case, and in ASCII."""
    if re.fullmatch(r"\*|(\*\.)?[\w-]{1,63}(\.[\w-]{1,63})*\.?", name):
        with suppress(UnicodeError):
            return name.lower().removesuffix(".").encode("idna").decode()
    example = "example.org or *.example.org, with no port"
    raise VariantryError(f"--allow-host should be like {example}, not {quote(name)}")


def _network(address: str) -> str:
    """If every address counted as a proxy, a visitor's own X-Forwarded-For would be believed."""
    with suppress(ValueError):
        if (network := ip_network(address, strict=False)).prefixlen:
            return str(network)
    example = "your proxy's own address or network, like 127.0.0.1 or 10.0.0.0/8"
    raise VariantryError(
        f"--trust-proxy and FORWARDED_ALLOW_IPS should be {example}, not {quote(address)}"
    )


def _origin(url: str) -> str:
    """As a browser sends it: in lower case, with no path and no default port."""
    origin = url.strip().lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#*\s]+", origin):
        raise VariantryError(f"--allow-origin should be like https://example.org, not {quote(url)}")
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", lambda m: m[1] or m[2], origin)
