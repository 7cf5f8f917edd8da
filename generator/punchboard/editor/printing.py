"""The routes for sheets, kits and exports."""

from starlette.routing import Route

routes: list[Route] = []
