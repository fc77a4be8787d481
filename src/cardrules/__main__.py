"""The ``cardrules`` command, also run as ``python -m cardrules``."""

import sys


def main() -> None:
    """Run the command, or say how to install what it needs."""
    try:
        from cardrules._cli.app import cardrules
    except ModuleNotFoundError as missing:
        sys.exit(f"Error: {missing}")
    except KeyboardInterrupt:
        sys.exit(130)
    # On Windows click would otherwise expand $, %, ~ and * in a seed or a name.
    cardrules(prog_name="cardrules", windows_expand_args=False)


if __name__ == "__main__":
    main()
