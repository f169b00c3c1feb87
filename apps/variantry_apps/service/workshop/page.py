"""Serving the page, its files and the editor's files."""

import mimetypes
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from variantry import VariantryError

from ..settings import Settings
from .playtests import Playtests
from .routes import routes

_STATIC = Path(__file__).with_name("static")
_ACE = "django_ace", "static/django_ace/ace"  # only the files are used, so Django is not imported
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
# After an upgrade, a browser must not mix the files that it has kept with the new ones.
_ASK_FIRST = {"Cache-Control": "no-cache"}


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(_ASK_FIRST)
        return response


def install(app: FastAPI, settings: Settings) -> None:
    if find_spec(_ACE[0]) is None:
        advice = 'install variantry with its extra, as in pip install ".[server]"'
        raise VariantryError(f"the workshop needs django-ace; {advice}")
    # On Windows these come from the registry, which often has text/plain for scripts.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.state.playtests = Playtests(settings.plugins)
    app.include_router(routes)
    app.mount("/workshop/static", _Files(directory=_STATIC))
    app.mount("/workshop/ace", _Files(packages=[_ACE]))

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        headers = _ASK_FIRST | {"Content-Security-Policy": _POLICY}
        return FileResponse(_STATIC / "index.html", headers=headers)
