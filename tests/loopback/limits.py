"""Discord's limits on what a bot sends."""

from tests.loopback.things import Refused

LARGEST_FILE = 10 * 1024 * 1024


def check_message(body: dict, files: dict[str, bytes]):
    embeds = body.get("embeds") or []
    _at_most(2000, "content", body.get("content"))
    _at_most(25, "nonce", str(body.get("nonce", "")))
    _at_most(10, "embeds", embeds)
    _at_most(10, "files", files)
    _at_most(6000, "text of the embeds", "".join(text for e in embeds for text in _texts(e)))
    _check_controls(body.get("components") or [])
    for attachment in body.get("attachments") or []:
        _at_most(1024, "file's description", attachment.get("description"))
    if any(len(data) > LARGEST_FILE for data in files.values()):
        raise Refused(413, 40005, "Request entity too large")


def check_modal(modal: dict):
    _at_most(45, "modal's title", modal["title"])
    _at_most(100, "custom_id", modal["custom_id"])
    _at_most(5, "modal's components", modal["components"])
    for component in modal["components"]:
        _at_most(45, "modal's label", component.get("label"))
        _at_most(100, "modal's description", component.get("description"))


def check_choices(choices: list[dict]):
    _at_most(25, "choices", choices)
    for choice in choices:
        _at_most(100, "choice's name", choice["name"])
        _at_most(100, "choice's value", str(choice["value"]))


def check_command(command: dict):
    _at_most(32, "command's name", command["name"])
    _at_most(100, "command's description", command.get("description"))
    _at_most(25, "command's options", command.get("options"))
    check_choices(command.get("choices", []))
    for option in command.get("options", []):
        check_command(option)


def _texts(embed: dict) -> list[str]:
    fields = embed.get("fields", [])
    _at_most(25, "fields", fields)
    parts = [
        (256, "title", embed.get("title", "")),
        (4096, "description", embed.get("description", "")),
        (256, "author", embed.get("author", {}).get("name", "")),
        (2048, "footer", embed.get("footer", {}).get("text", "")),
        *((256, "field's name", field["name"]) for field in fields),
        *((1024, "field's value", field["value"]) for field in fields),
    ]
    for part in parts:
        _at_most(*part)
    return [text for _, _, text in parts]


def _check_controls(rows: list[dict]):
    _at_most(5, "rows", rows)
    for row in rows:
        _at_most(5, "row", row["components"])
    controls = [control for row in rows for control in row["components"]]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    if len(set(ids)) < len(ids):
        raise Refused(400, 50035, "Invalid Form Body: a custom_id is used twice")
    for control in controls:
        _at_most(100, "custom_id", control.get("custom_id"))
        _at_most(80, "button's label", control.get("label"))
        _at_most(150, "placeholder", control.get("placeholder"))
        _at_most(25, "menu", control.get("options"))
        for option in control.get("options", []):
            for part in ("label", "value", "description"):
                _at_most(100, f"option's {part}", option.get(part))


def _at_most(limit: int, name: str, value):
    if len(value or ()) > limit:
        raise Refused(400, 50035, f"Invalid Form Body: the {name} must be {limit} or fewer")
