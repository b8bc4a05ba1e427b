"""`brodilka check`."""

from typing import Annotated

from typer import Argument, Exit

from brodilka.cli.options import PluginOption


def check(
    level: Annotated[str, Argument(help="A level file, or a level's name.")],
    plugin: PluginOption = None,
) -> None:
    """Report a level's problems. The status is 0 if it is playable, 1 if not, and 2 if it cannot be read."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.lab.problems import kit_problems, missing_files

    loaded = load_level(level)
    problems = missing_files(loaded) or kit_problems(gather(loaded))
    for problem in problems:
        print(f"{level}: {problem.severity}: {problem.message}")
    if errors := sum(problem.severity == "error" for problem in problems):
        print(f"{level}: {errors} problem{'s' * (errors > 1)} to fix")
        raise Exit(1)
    print(f"{level}: playable{', with warnings' * bool(problems)}")
