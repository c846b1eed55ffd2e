import json
import os
import secrets
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import jwt
from typing_extensions import Self

from ._async.client import AsyncTercet
from ._command import tercet_command
from ._sync.client_generated import Tercet

_START_SECONDS = 120
_STOP_SECONDS = 40
_TOKEN_SECONDS = 24 * 3600
_ISSUER = "tercet-tests"


class Server:
    """`tercet serve` for tests: on a free port of loopback, with a database that is deleted afterwards.

    It has the config and `.env` of `cwd`, with `env` over them. Use it in a `with`.
    """

    url: str

    def __init__(self, cwd: str | os.PathLike[str] | None = None, env: Mapping[str, str] | None = None) -> None:
        self._secret = secrets.token_hex(32)
        self._cwd = cwd
        self._env = {
            **os.environ,
            "TERCET_RUNS_PER_MINUTE": "0",
            **(env or {}),
            "HOST": "127.0.0.1",
            "PORT": "0",
            "TERCET_LOG_LEVEL": "info",
            "TERCET_JWT_SECRET": self._secret,
            "TERCET_JWT_ISSUER": _ISSUER,
            "TERCET_JWT_AUDIENCE": _ISSUER,
        }

    def __enter__(self) -> Self:
        self._folder = TemporaryDirectory(prefix="tercet-log-")
        self._log = Path(self._folder.name, "server.log")
        with self._log.open("wb") as log:
            command = [*tercet_command(), "serve", "--throwaway"]
            self._process = subprocess.Popen(
                command, cwd=self._cwd, env=self._env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            self.url = f"http://127.0.0.1:{self._wait_for_port()}"
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        try:
            self._process.wait(_STOP_SECONDS)
        finally:
            self._process.kill()
            self._folder.cleanup()

    @property
    def log(self) -> str:
        return self._log.read_text("utf-8", "replace")

    def token(self, user: str | None = None, *, admin: bool = False, **claims: Any) -> str:
        """By default for a new user. `claims` are for a config whose `identify` reads them."""
        own = {
            "sub": user or f"user-{uuid4()}",
            "iss": _ISSUER,
            "aud": _ISSUER,
            "exp": int(time.time()) + _TOKEN_SECONDS,
        }
        return jwt.encode({**own, **({"scope": "tercet:admin"} if admin else {}), **claims}, self._secret, "HS256")

    def client(self, user: str | None = None, *, admin: bool = False, **claims: Any) -> Tercet:
        return Tercet(self.url, self.token(user, admin=admin, **claims), trust_env=False)

    def async_client(self, user: str | None = None, *, admin: bool = False, **claims: Any) -> AsyncTercet:
        return AsyncTercet(self.url, self.token(user, admin=admin, **claims), trust_env=False)

    def _wait_for_port(self) -> int:
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            for line in self.log.split("\n")[:-1]:
                if line.startswith("{") and '"msg":"Tercet is ready."' in line:
                    return int(json.loads(line)["port"])
            time.sleep(0.05)
        raise RuntimeError(f"Tercet did not start:\n{self.log}")
