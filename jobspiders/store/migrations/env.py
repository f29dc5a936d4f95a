"""Alembic's entry point. All migrations run in the one transaction that the store has opened."""

from alembic import context

from jobspiders.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
