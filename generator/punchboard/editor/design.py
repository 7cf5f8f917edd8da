"""The routes of the design canvas."""

from starlette.routing import Route

routes: list[Route] = []
