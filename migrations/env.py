"""Runs on the connection that `models.database` hands over, inside its transaction."""

from typing import Literal

from alembic import context

from models.tables import Base, Prose, UtcDateTime


def render_item(_kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration names no class of ours, as it has to outlive them."""
    return f"sa.{type(item.impl).__name__}()" if isinstance(item, Prose | UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,  # SQLite alters a table by copying it
    render_item=render_item,
)
with context.begin_transaction():
    context.run_migrations()
