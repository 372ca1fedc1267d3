"""The serve command."""

from importlib.util import find_spec

import click

from askjury.engine.errors import InputError


@click.command()
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@click.option("--host", default="127.0.0.1", help="To listen on [127.0.0.1].", metavar="ADDRESS")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), metavar="N", help="[8000]")
@click.option(
    "--sessions", default=256, type=click.IntRange(1), metavar="N", help="At most, at once [256]."
)
@click.option("--max-size", default=1000, metavar="N", help="That a client may ask for [1000].")
@click.option("--strict/--no-strict", default=True, help="A guess is wrong, even if lucky [on].")
@click.option("--allow-seeds", is_flag=True, help="Let clients choose seeds, and so secrets.")
def serve(
    problems: tuple[str, ...],
    host: str,
    port: int,
    sessions: int,
    max_size: int,
    strict: bool,
    allow_seeds: bool,
) -> None:
    """Serve games to models, by OpenEnv.

    With no PROBLEM, clients may play all that come with askjury.
    """
    if not find_spec("openenv"):
        raise InputError("this needs OpenEnv: pip install 'askjury[openenv]'")
    from askjury.harnesses import openenv_server
    from askjury.sources.loading import list_problems

    offer = openenv_server.Offer(
        problems or list_problems(), sessions, max_size, strict, allow_seeds
    )
    openenv_server.serve(offer, host, port)
