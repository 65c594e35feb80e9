"""What Discord refuses and simcord would take."""

from simcord.backend import errors
from simcord.http.router import dispatch

from tests.support.limits import unknown_emoji


def strict_dispatch(backend, method, path, *, json=None, **more):
    """Stand in for simcord's router."""
    if reasons := unknown_emoji(json, backend.application_emojis):
        raise errors.invalid_form_body(errors=reasons)
    return dispatch(backend, method, path, json=json, **more)
