"""The routes of the table of cards."""

from starlette.routing import Route

routes: list[Route] = []
