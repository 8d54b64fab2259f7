"""What can go wrong with a database."""


class StoreError(Exception):
    """For the host: names the database, never its password, and says what to do."""


class BusyError(StoreError):
    """Another connection holds the lock, so trying again may be enough."""


class RefusedError(StoreError):
    """The database is well, but will never accept that value or statement."""


class ReplacedError(StoreError):
    """Another process has taken over this one's shards, so this one may write no more."""
