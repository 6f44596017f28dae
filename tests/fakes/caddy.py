"""Runs the real Caddy with the project's Caddyfile, on loopback and with its own authority."""

import asyncio
import json
import os
import shlex
import shutil
import ssl
import subprocess
import sysconfig
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import yaml

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text("utf-8"))["services"]
CADDY = shutil.which("caddy") or str(Path(sysconfig.get_path("scripts"), "caddy"))


class Caddy:
    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "log"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        """A client that trusts this file accepts its certificate."""
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self._environment = homes | {"PATH": os.environ["PATH"]}

    def as_composed(self, **variables):
        """Run Compose's command with a `caddy` that only translates the Caddyfile into JSON."""
        service = SERVICES["caddy"]
        source, target, _ = service["volumes"][0].split(":")
        translate = shlex.join([CADDY, "adapt", "--config", str(ROOT / source)])
        (stand_in := self.folder / "bin/caddy").parent.mkdir(exist_ok=True)
        stand_in.write_text(f'#!/bin/sh\n[ "$*" = "run --config {target}" ] && exec {translate}\n')
        stand_in.chmod(0o700)
        path = {"PATH": f"{stand_in.parent}:{os.environ['PATH']}"}
        words = [word.replace("$$", "$") for word in (*service["entrypoint"], *service["command"])]
        environment = self._environment | path | variables
        return subprocess.run(words, env=environment, capture_output=True, text=True)

    def configure(self, url, **variables):
        """Change only what would reach outside: the interfaces, the admin port and the issuer."""
        translated = self.as_composed(NARDY_PUBLIC_URL=url, **variables)
        assert translated.returncode == 0, translated.stderr
        config = json.loads(translated.stdout)
        [server] = config["apps"]["http"]["servers"].values()
        server["listen"] = [f"127.0.0.1:{urlsplit(url).port}"]
        server["automatic_https"] = {"disable_redirects": True}
        config["admin"] = {"listen": f"unix/{self.folder}/admin"}
        config["apps"]["tls"] = {
            "automation": {"policies": [{"issuers": [{"module": "internal"}]}]}
        }
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (self.folder / "config.json").write_text(json.dumps(config))

    async def start(self, *words):
        with self.log.open("a") as log:
            return await asyncio.create_subprocess_exec(
                *(CADDY, *words, "--config", self.folder / "config.json"),
                env=self._environment,
                stdout=log,
                stderr=log,
            )

    async def reload(self):
        assert await (await self.start("reload", "--force")).wait() == 0, self.log.read_text()

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    async def speaks_https(self, port):
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", port, ssl=self.trust)
            writer.close()
            return True
        return False


@asynccontextmanager
async def caddy_at(url, **variables):
    # A test's own folder has too long a path for a socket.
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        (caddy := Caddy(Path(folder))).configure(url, **variables)
        program = await caddy.start("run")
        try:
            while not await caddy.speaks_https(urlsplit(url).port):
                assert program.returncode is None, caddy.log.read_text()
                await asyncio.sleep(0.02)
            yield caddy
        finally:
            with suppress(ProcessLookupError):
                program.kill()
            await program.wait()
