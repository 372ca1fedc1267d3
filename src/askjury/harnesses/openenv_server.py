"""Games as an environment of OpenEnv. A client hears only what a player may."""

import asyncio
import gc
import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi.responses import JSONResponse
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import Field
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from askjury.engine.errors import InputError, JuryError
from askjury.engine.protocol.ruling import MEANINGS, Verdict
from askjury.engine.sizes import check_size
from askjury.engine.text import quote
from askjury.workflows.game import GAME_OVER, Game, Step
from askjury.workflows.loaded_problem import LoadedProblem

from .session_thread import Relay, SessionGame, SessionThread

MOVE_CHARACTERS, MESSAGE_BYTES, GAME_MOVES = 1 << 16, 1 << 20, 10_000
_log = logging.getLogger("askjury")


class Move(Action):
    text: str = Field(max_length=MOVE_CHARACTERS)


class Reply(Observation):
    text: str = Field(description="The prompt at the start of a run, and then each observation.")
    problem: str
    run: int = Field(description="When it goes up, begin a new conversation with `text`.")
    verdict: str | None = Field(default=None, description="Once the game is over.")


class Offer:
    """What clients may ask for, and the loaded copies of it that no game is using."""

    def __init__(
        self, problems: Sequence[str], sessions: int, max_size: int, strict: bool, allow_seeds: bool
    ) -> None:
        self.sessions, self.strict = sessions, strict
        self._max_size, self._allow_seeds = max_size, allow_seeds
        self._idle, self._lock = deque[tuple[str, LoadedProblem]](maxlen=sessions), threading.Lock()
        self._loaded: dict[str, LoadedProblem] = {}
        self._sizes: dict[str, Sequence[int]] = {}
        for given in dict.fromkeys(problems):
            loaded = LoadedProblem(given)
            if (name := loaded.problem.name) in self._loaded:
                raise InputError(f"{given}: {self._loaded[name].given} has the same name")
            self._loaded[name], self._sizes[name] = loaded, loaded.rulebook.sizes
        self.names = [*self._loaded]

    def check(self, problem: str, size: object, seed: object) -> None:
        if problem not in self._loaded:
            names = ", ".join(self.names)
            raise InputError(f"unknown problem {quote(problem)}; choose from {names}")
        if size is not None:
            if type(size) is not int or size > self._max_size:
                raise InputError(f"the size must be a whole number, at most {self._max_size}")
            check_size(self._sizes[problem], size)
        if seed is not None:
            if not self._allow_seeds:
                raise InputError("a seed gives the secret away, so it needs `serve --allow-seeds`")
            if type(seed) is not int or not 0 <= seed < 1 << 64:
                raise InputError("the seed must be a whole number, from 0 to below 2^64")

    def borrow(self, name: str) -> LoadedProblem:
        with self._lock:
            for entry in self._idle:
                if entry[0] == name:
                    self._idle.remove(entry)
                    return entry[1]
        return self._loaded[name].copy()

    def give_back(self, name: str, copy: LoadedProblem) -> None:
        with self._lock:
            self._idle.appendleft((name, copy))


class _Table:
    """A session's game, which is made, played and dropped in its `thread`."""

    def __init__(self, offer: Offer) -> None:
        self.thread, self._offer = SessionThread(), offer
        self.problem, self.run, self.moves = "", 1, 0
        self._game: Game | None = None
        self._copy: LoadedProblem | None = None

    def begin(self, problem: str, size: int | None, seed: int) -> Reply:
        self.clear()
        self.problem, self.moves, self._copy = problem, 0, self._offer.borrow(problem)
        game = self._game = SessionGame(self._copy, size=size, seed=seed, strict=self._offer.strict)
        return self._reply(game, game.step("") if game.over else Step(game.prompt, 0, False))

    def move(self, text: str) -> Reply:
        assert self._game
        game, self.moves = self._game, self.moves + 1
        if self.moves > GAME_MOVES:
            game.finish()
        step = game.step(text)
        if game.run > self.run and not step.done:
            step = step._replace(observation=game.prompt)
        return self._reply(game, step)

    def clear(self) -> None:
        self._game = None
        if self._copy:
            self._offer.give_back(self.problem, self._copy)
        self._copy = None

    def drop_copy(self) -> None:
        """A jury that has failed may have left its variables in any state."""
        self._copy = None

    def _reply(self, game: Game, step: Step) -> Reply:
        self.run, result = game.run, game.finish() if step.done else None
        is_fault = result is not None and result.verdict is Verdict.JE
        if result and is_fault:
            _log.error("%s: %s", self.problem, result.message)
            self.drop_copy()
        return Reply(
            text=step.observation,
            problem=self.problem,
            run=self.run,
            verdict=result.verdict.value if result else None,
            reward=None if is_fault else step.reward,
            done=step.done,
        )


class Games(Environment[Move, Reply, State]):
    """One session, which plays one game after another."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, offer: Offer, relay: Relay) -> None:
        super().__init__()
        self._offer, self._relay = offer, relay
        self._episode: str | None = None
        self._table: _Table | None = None

    async def reset_async(
        self,
        seed: int | None = None,
        episode_id: str | None = None,
        problem: str | None = None,
        size: int | None = None,
        **others: Any,
    ) -> Reply:
        if others:
            raise InputError(f"unknown option {quote(min(others))}; there are problem, size, seed")
        names = self._offer.names
        if problem is None:
            problem = names[seed % len(names)] if type(seed) is int else secrets.choice(names)
        problem = str(problem).removeprefix("cookbook/")  # As `list_problems` names it.
        self._offer.check(problem, size, seed)
        self._episode = State(episode_id=episode_id).episode_id
        seed = secrets.randbits(64) if seed is None else seed
        table = self._table = self._table or _Table(self._offer)
        if reply := await self._attempt(table, partial(table.begin, problem, size, seed)):
            return reply
        raise JuryError("the jury failed; the server's log says why")

    async def step_async(self, action: Move, timeout_s: float | None = None, **_: Any) -> Reply:
        if not (table := self._table):
            raise InputError("there is no game: reset first, and step over the same WebSocket")
        return await self._attempt(table, partial(table.move, action.text)) or Reply(
            text=f"{GAME_OVER}{MEANINGS[Verdict.JE]}",
            problem=table.problem,
            run=table.run,
            verdict=Verdict.JE.value,
            done=True,
        )

    def reset(self, *arguments: Any, **options: Any) -> Reply:
        """OpenEnv demands these two, though its server calls only the others."""
        return asyncio.run(self.reset_async(*arguments, **options))

    def step(self, *arguments: Any, **options: Any) -> Reply:
        return asyncio.run(self.step_async(*arguments, **options))

    @property
    def state(self) -> State:
        return State(episode_id=self._episode, step_count=self._table.moves if self._table else 0)

    def get_metadata(self) -> EnvironmentMetadata:
        about = f"Interactive problems: {', '.join(self._offer.names)}"
        return EnvironmentMetadata(name="askjury", description=about, version=version("askjury"))

    def close(self) -> None:
        if table := self._table:
            table.thread.jobs.put(table.clear)
            table.thread.jobs.put(None)
        self._table = None

    async def _attempt(self, table: _Table, work: Callable[[], Reply]) -> Reply | None:
        """OpenEnv would send an error's text to the client, and a jury's may hold its secret."""
        outcome = await self._relay.run(table.thread, work)
        if isinstance(outcome, Reply):
            return outcome
        _log.error("%s: the jury failed", table.problem, exc_info=outcome)
        table.drop_copy()
        self.close()
        return None


def serve(offer: Offer, host: str, port: int) -> None:
    session = partial(Games, offer, Relay())
    app = create_fastapi_app(session, Move, Reply, offer.sessions, env_name="askjury")
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MESSAGE_BYTES)
    app.add_exception_handler(
        InputError, lambda _, error: JSONResponse({"detail": str(error)}, 400)
    )
    gc.freeze()  # Or each full collection would walk all that OpenEnv has imported.
    gc.set_threshold(10_000)  # The games in progress are no garbage, so look at them less often.
    uvicorn.run(app, host=host, port=port, ws_max_size=MESSAGE_BYTES, access_log=False)
