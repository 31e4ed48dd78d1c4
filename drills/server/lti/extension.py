"""Where the application keeps its tool."""

from typing import cast

from flask import Flask, current_app

from drills.server.lti.passback import Passback
from drills.server.lti.tool import Tool


def install(app: Flask) -> None:
    app.extensions["passback"] = Passback(Tool(app.extensions["classroom"]))


def passback(app: Flask = current_app) -> Passback:
    return cast(Passback, app.extensions["passback"])


def tool() -> Tool:
    return passback().tool
