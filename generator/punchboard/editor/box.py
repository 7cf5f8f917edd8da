"""The routes for the game's components and settings."""

from starlette.routing import Route

routes: list[Route] = []
