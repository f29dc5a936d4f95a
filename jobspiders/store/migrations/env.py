"""Alembic's entry point. The connection, and with it the one transaction, is the store's."""

from alembic import context

from jobspiders.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
