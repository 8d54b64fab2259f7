"""What can go wrong with a database."""


class StoreError(Exception):
    """For the operator: names the database, never its password, and says what to do."""


class BusyError(StoreError):
    """Another connection holds the lock, so trying again may be enough."""


class BadDataError(StoreError):
    """The database is well, but will never accept what it was given."""


class ReplacedError(StoreError):
    """Another process has taken over this one's shards, so this one may write no more."""
