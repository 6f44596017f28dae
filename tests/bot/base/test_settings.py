import re
from pathlib import Path

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import RawTestServer
from aiohttp_socks import ProxyConnector

from bot.base.errors import SetupError
from bot.base.settings import Settings, check_settings, load_settings
from tests.fakes.proxies import KINDS, another_proxy

EXAMPLE = Path(__file__).parents[3] / ".env.example"
NAMES = {field.upper() for field in Settings.model_fields}
TOKEN = "123456:ABC-def_ghi"
CLEAN = f"TELEGRAM_BOT_TOKEN={TOKEN}\nNARDY_PORT=9000\nNARDY_DATA_DIR=/srv/мои игры\n"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def refusal():
    with pytest.raises(SetupError) as caught:
        load_settings()
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_nothing_needs_to_be_set():
    settings = load_settings()
    assert settings == Settings()
    assert settings.nardy_data_dir.is_absolute()
    assert settings.nardy_data_dir.name == "nardy"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://nardy.example.org", "https://nardy.example.org"),
        ("HTTPS://Nardy.Example.ORG:443/", "https://nardy.example.org"),
        ("nardy.example.org/", "https://nardy.example.org"),
        ("nardy.example.org.:8443", "https://nardy.example.org:8443"),
        ("нарды.example", "https://xn--80aizn0d.example"),
        ("http://127.0.0.1:8766/", "http://127.0.0.1:8766"),
        ("LocalHost:8766", "http://localhost:8766"),
        ("http://[::1]:8766", "http://[::1]:8766"),
    ],
)
def test_the_public_address_is_read_as_an_origin(env_file, typed, meant):
    env_file.write_text(f"NARDY_PUBLIC_URL={typed}\n", "utf-8")
    assert load_settings().nardy_public_url == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("http://nardy.example.org", "http://127.0.0.1.example.org", "wss://example.org"),
        *("https://example.org/nardy", "https://example.org?a=1", "https://example.org/#a"),
        *("https://ann:secret@example.org", "https://example.org:0", "https://example.org:99999"),
        *("https://", "https//example.org", "off", "8766", "0.0.0.0"),
        *("*.example.org", "my site.org", "[::1"),
    ],
)
def test_any_other_public_address_is_refused_with_an_example(env_file, typed):
    env_file.write_text(f"NARDY_PUBLIC_URL='{typed}'\n")
    assert refusal().startswith("NARDY_PUBLIC_URL in .env is not valid: set it to the touch board")


def test_settings_made_in_code_ignore_the_developers_own(env_file, monkeypatch):
    env_file.write_text(CLEAN)
    monkeypatch.setenv("DISCORD_BOT_TOKEN", "abc.def")
    settings = Settings(nardy_port=1)
    assert (settings.telegram_bot_token, settings.discord_bot_token) == (None, None)


SAVED_AS = {
    "clean": CLEAN.encode(),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 LE with no mark": CLEAN.encode("utf-16-le"),
    "UTF-16 BE with no mark": CLEAN.encode("utf-16-be"),
    "a last backslash": f'DIR="C:\\\\"\nKEY="a\nb"\n{CLEAN}'.encode(),
    "UTF-32": CLEAN.encode("utf-32"),
    "double quotes": re.sub("=(.*)", r'="\1"', CLEAN).encode(),
    "single quotes": re.sub("=(.*)", r"='\1'", CLEAN).encode(),
    "curly quotes": re.sub("=(.*)", r"=“\1”", CLEAN).encode(),
    "spaces": re.sub("(.*)=(.*)", r"  \1 = \2 \t", CLEAN).encode(),
    "spaces in quotes": re.sub("=(.*)", r'=" \1 "', CLEAN).encode(),
    "export": re.sub("(.+)", r"export \1", CLEAN).encode(),
    "lower case": re.sub(".*=", lambda name: name[0].lower(), CLEAN).encode(),
    "comments": CLEAN.replace("\n", " # note\n\n# more\n").encode(),
    "comment in a code page": "# настройки\n".encode("cp1251") + CLEAN.encode(),
    "invisible marks": CLEAN.replace("=", "=\u00a0\u200e").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "another program's setting": f"{CLEAN}COMPOSE_PROJECT_NAME=club\n".encode(),
    "another program's long value": f'KEY="one\n\n# \\"two\nthree"\n{CLEAN}'.encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(env_file, form):
    env_file.write_bytes(SAVED_AS[form])
    assert load_settings() == Settings(
        telegram_bot_token=TOKEN, nardy_port=9000, nardy_data_dir="/srv/мои игры"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_sets_nothing(env_file, encoding):
    env_file.write_bytes("".encode(encoding))
    assert load_settings() == Settings()


def test_the_environment_wins_even_with_a_blank(env_file, monkeypatch):
    env_file.write_text(CLEAN)
    monkeypatch.setenv("NARDY_PORT", "9001")
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "")
    settings = load_settings()
    assert (settings.nardy_port, settings.telegram_bot_token) == (9001, None)


@pytest.mark.parametrize("blank", ["", "  ", '""', "' '"])
def test_a_blank_value_is_unset(env_file, blank):
    env_file.write_text("".join(f"{name}={blank}\n" for name in NAMES))
    assert load_settings() == Settings()


def test_a_dollar_in_a_password_is_kept(env_file):
    env_file.write_text("REDIS_URL=redis://:a${HOME}b@localhost\n")
    assert load_settings().redis_url.get_secret_value() == "redis://:a${HOME}b@localhost"


def test_the_data_folder_is_made_absolute(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NARDY_DATA_DIR", "~/games")
    assert load_settings().nardy_data_dir == tmp_path / "home/games"
    monkeypatch.setenv("NARDY_DATA_DIR", "games")
    assert load_settings().nardy_data_dir == tmp_path / "games"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NARDY_PORT", TOKEN),
        ("NARDY_PORT", "70000"),
        ("NARDY_PORT", "-1"),
        ("NARDY_DATA_DIR", "~no-such-user/games"),
        ("TELEGRAM_GROUP_LIMIT", "0"),
        ("TELEGRAM_CHAT_LIMIT", "1.5"),
        ("TELEGRAM_TOTAL_LIMIT", "1,800"),
        ("TELEGRAM_API_URL", "127.0.0.1:8081"),
        ("TELEGRAM_API_URL", "http://localhost:eighty"),
        ("TELEGRAM_BOT_TOKEN", f"<{TOKEN}>"),
        ("DISCORD_BOT_TOKEN", "Bot abc.def.ghi"),
        ("NARDY_PROXY", "127.0.0.1:1080"),
        ("NARDY_PROXY", "socks5://localhost"),
        ("NARDY_PROXY", "socks5://localhost:70000"),
        ("NARDY_PROXY", "https://localhost:3128"),
        ("NARDY_PROXY", "tg://proxy?server=localhost&port=443&secret=ee00"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@[::1"),
        ("REDIS_URL", "redis://:hunter2@localhost:port"),
        ("REDIS_URL", "redis://:hunter2@localhost/games"),
        ("REDIS_URL", "redis://:hunter/2@localhost"),
    ],
)
def test_a_bad_value_is_named_with_its_cure_but_never_quoted(env_file, monkeypatch, name, value):
    env_file.write_text(f"{name}={value}\n")
    assert refusal().startswith(f"{name} in .env is not valid: set it to ")
    monkeypatch.setenv(name, value)
    assert refusal().startswith(f"{name} in the environment ")
    assert value not in refusal()


@pytest.mark.parametrize(
    "line", [TOKEN, f"TELEGRAM_BOT_TOKEN: {TOKEN}", f'TELEGRAM_BOT_TOKEN="{TOKEN}']
)
def test_a_broken_line_is_named_by_its_number(env_file, line, caplog):
    env_file.write_text(f"NARDY_PORT=9000\r\n\r\n\r\n{line}\r\n")
    assert refusal().startswith("Line 4 of .env ")
    assert TOKEN not in refusal()
    assert not caplog.records


def test_an_open_quote_does_not_swallow_the_next_settings(env_file):
    env_file.write_text('NARDY_LOG="text\nNARDY_PORT=9000\nNARDY_MONITOR="off"\n')
    assert refusal().startswith("Line 1 of .env ")


def test_a_value_in_an_unknown_encoding_is_not_guessed(env_file):
    env_file.write_bytes(CLEAN.encode("cp1251"))
    assert re.match("Line 3 .* UTF-8", refusal())


def test_a_misspelt_name_is_not_left_out(env_file):
    env_file.write_text(f"TELEGRAM_TOKEN={TOKEN}\n")
    assert refusal().endswith("rename it to TELEGRAM_BOT_TOKEN")


def test_a_virtual_environment_named_env_is_not_a_settings_file(env_file):
    env_file.mkdir()
    assert load_settings() == Settings()


def test_the_example_lists_every_setting_and_changes_none(env_file):
    example = EXAMPLE.read_text()
    assert set(re.findall(r"^#?(\w+)=", example, re.MULTILINE)) == NAMES
    env_file.write_text(example)
    assert load_settings() == Settings()
    env_file.write_text(re.sub(r"#(\w+=)", r"\1", example))
    assert load_settings().redis_url is not None


@pytest.mark.parametrize("name", ["NARDY_MONITOR", "TELEGRAM_WEBHOOK_LISTEN"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9100", ("127.0.0.1", 9100)),
        (":9100", ("127.0.0.1", 9100)),
        ("0.0.0.0:9100", ("0.0.0.0", 9100)),
        ("0.0.0.0 : 9100", ("0.0.0.0", 9100)),
        ("LocalHost:9100", ("localhost", 9100)),
        ("http://localhost:9100/", ("localhost", 9100)),
        ("[::1]:9100", ("::1", 9100)),
    ],
)
def test_an_address_to_listen_on_is_read_as_typed(env_file, name, typed, meant):
    env_file.write_text(f"{name}={typed}\n")
    assert getattr(load_settings(), name.lower()) == meant


@pytest.mark.parametrize("typed", ["off", "OFF", "false", "No", "none"])
def test_the_monitor_can_be_turned_off(env_file, typed):
    env_file.write_text(f"NARDY_MONITOR={typed}\nNARDY_LOG=JSON\n")
    assert load_settings() == Settings(nardy_monitor="off", nardy_log="json")


@pytest.mark.parametrize(
    "typed", ["1,2,3", "3 2 1", "1-3", "1 – 3", "1; 2-3,", "[1, 2, 3]", "1..3"]
)
def test_shards_are_read_as_typed(env_file, typed):
    env_file.write_text(f"DISCORD_SHARDS={typed}\nDISCORD_SHARD_COUNT=4\n")
    assert load_settings().discord_shards == (1, 2, 3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("DISCORD_SHARDS", bad) for bad in ("4", "3-1", "-1", "1-", ",", "0-99999999999", "0_1")),
        *(
            ("NARDY_MONITOR", bad)
            for bad in (
                "on",
                "localhost",
                "70000",
                "::1:80",
                "a..b:80",
                "me@here:80",
                "a:80/health",
            )
        ),
        ("NARDY_MONITOR", "https://localhost:80"),
        ("NARDY_MONITOR", "localhost:80?x"),
        ("NARDY_LOG", "debug"),
        ("TELEGRAM_WEBHOOK_LISTEN", "off"),
        ("TELEGRAM_WEBHOOK_URL", "example.org/nardy"),
        ("TELEGRAM_WEBHOOK_SECRET", "short"),
        ("TELEGRAM_WEBHOOK_SECRET", "base64+has/other=signs"),
        ("TELEGRAM_WEBHOOK_SECRET", "длинный_русский_секрет"),
        ("TELEGRAM_WEBHOOK_SECRET", "x" * 257),
    ],
)
def test_a_bad_address_shard_or_secret_is_refused_by_name(env_file, name, value):
    env_file.write_text(f"DISCORD_SHARD_COUNT=4\n{name}={value}\n")
    assert refusal().startswith(f"{name} in .env is not valid: set it to ")


def test_a_pasted_secret_is_trimmed_and_never_shown(env_file):
    env_file.write_text('TELEGRAM_WEBHOOK_SECRET=" Sixteen_signs-16 "\r\n')
    settings = load_settings()
    assert settings.telegram_webhook_secret.get_secret_value() == "Sixteen_signs-16"
    assert "Sixteen" not in repr(settings)


def test_checking_finds_every_mistake_and_keeps_the_rest(env_file):
    env_file.write_text("NARDY_PORT=x\nREDIS_URL=x\nTELEGRAM_TOKEN=1:a\nNARDY_LOG=text\n")
    settings, mistakes = check_settings()
    assert set(mistakes) == {"NARDY_PORT", "REDIS_URL", "TELEGRAM_BOT_TOKEN"}
    assert settings == Settings(nardy_log="text")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://localhost:3128/", "http://localhost:3128"),
        ("SOCKS5://127.0.0.1:1080", "socks5://127.0.0.1:1080"),
        ("socks5h://ann:secret@[::1]:1080", "socks5://ann:secret@[::1]:1080"),
        ("socks://localhost:1080", "socks5://localhost:1080"),
        ("socks4a://ann@localhost:1080", "socks4://ann:@localhost:1080"),
        ("http://a@b.c:p@s/s#?:@localhost:80", "http://a%40b.c:p%40s%2Fs%23%3F%3A@localhost:80"),
        ("http://ann:p%40ss@localhost:80", "http://ann:p%40ss@localhost:80"),
    ],
)
def test_a_proxy_is_read_as_typed(env_file, typed, meant):
    env_file.write_text(f"NARDY_PROXY={typed}\n")
    assert load_settings().nardy_proxy.get_secret_value() == meant


@pytest.mark.parametrize("kind", KINDS)
async def test_a_real_proxy_takes_the_address_that_was_read(env_file, kind):
    async def answer(request):
        return web.Response(text="here")

    async with RawTestServer(answer) as server:
        with another_proxy(kind) as proxy:
            env_file.write_text(f"NARDY_PROXY={proxy.url.replace('socks5', 'socks5h')}\n")
            connector = ProxyConnector.from_url(load_settings().nardy_proxy.get_secret_value())
            assert not proxy.carried(server.port)
            async with ClientSession(connector=connector) as http:
                assert await (await http.get(server.make_url("/"))).text() == "here"
            assert proxy.carried(server.port)
