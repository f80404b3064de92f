from pathlib import Path

ENGINES_DIRECTORY = Path(__file__).parent


def pytest_ignore_collect(collection_path, config):
    """Collect these tests only if an argument names this directory: they need extra browsers."""
    requested_paths = (
        config.invocation_params.dir / argument.partition("::")[0] for argument in config.args
    )
    is_requested = any(
        path.resolve().is_relative_to(ENGINES_DIRECTORY.resolve()) for path in requested_paths
    )
    return None if is_requested else True
