import subprocess
import sys

from brodilka.core import kernel_cache
from brodilka.core.files import PACKAGE


def test_the_cache_key_sees_every_file_that_a_kernel_is_built_from():
    compiled = [path for path in PACKAGE.rglob("*.py") if "\n@kernel\n" in path.read_text("utf-8")]
    modules = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in compiled]
    script = (
        f"import sys, {', '.join(modules)}\n"
        "print(*(one.__file__ for name, one in sys.modules.items() if 'brodilka.' in name), sep='\\n')"
    )
    used = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True).splitlines()
    assert len(compiled) > 1
    assert set(used) <= set(map(str, kernel_cache.sources()))
