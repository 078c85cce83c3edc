"""What minedb raises. Every message names a cause and, where there is one, the fix."""


class MinedbError(Exception):
    """Anything that stopped minedb."""


class UsageError(MinedbError, ValueError):
    """An option has a value that makes no sense, or conflicts with another."""


class InputError(MinedbError, ValueError):
    """A file or table cannot be read as asked."""
