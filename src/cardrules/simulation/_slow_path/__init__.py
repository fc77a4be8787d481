"""Playing on the engine, for any strategy and any rules. The strategy only ever sees a view."""
