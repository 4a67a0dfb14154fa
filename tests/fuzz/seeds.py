"""Where each target starts from. The inputs that once broke a property are here too, so that every run tries them."""

import io
import re
import zipfile
from pathlib import Path

FIELDS = (Path(__file__).parents[2] / "include/preflight/cpython/model/fields.hpp").read_text()


def words(line: str) -> bytes:
    return line.replace(" ", "\0").encode()


def on_each_target(*inputs: bytes) -> list[bytes]:
    """The first byte picks the version, the platform and the build."""
    return [bytes([choice]) + each for choice in (0, 3, 4, 7, 13, 78, 138) for each in inputs]


def archive(compression: int, comment: bytes = b"") -> bytes:
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as file:
        file.comment = comment
        for name in ("os.py", "encodings/__init__.pyc"):
            file.writestr(zipfile.ZipInfo(name), b"\xa7\r\r\n", compression)
    return written.getvalue()


SEEDS = {
    "arguments": [
        words("--name=a -vvc -o-5 --no-color --ratio 1e-1 --timeout=1m30s --cache 1.5GiB -- -x"),
        words("--level warn --levels=0 --stop=hup --window 3x4 --jobs=unset --ports 8 --ports=9 --pin 1 -.5"),
        words("--big 18446744073709551615 --gain 1e38 --data= --config=x --verbose=3 --no-verbose -v"),
        words("--primary-host h --primary-password p --replica-port=22 --no-primary-login"),
        words("--help --version --colour -name=1"),
    ],
    "python_sources": [
        *on_each_target(
            words("-OO -bb -Wignore -X dev --check-hash-based-pycs never -c pass a"),
            words("-IEsSuxqR -mmodule $PYTHONHOME=/a:/b $PYTHONPATH=a:b $LC_ALL=C"),
            words("script.py - @utf8 @utf8=0 %error::UserWarning:m:1 $PYTHONEXECUTABLE=/py/x"),
            words("--help-all -V"),
            words("$PYTHONPLATLIBDIR=\x1b"),
        ),
        *(b"\4" + words(f"${name}=1") for name in sorted(set(re.findall(r'"(PYTHON\w+)"', FIELDS)))),
        *(b"\4" + words(f"-X{key}=1 @{key}=0") for key in sorted(set(re.findall(r'"-X ([\w-]+)"', FIELDS)))),
    ],
    "values": [
        each.encode()
        for each in (
            "0|-128| +7 |18446744073709551615|4294967295|-1.5e-3|1.7976931348623157e308|4.9e-324|3.4028235e38|"
            "9007199254740993|1h30m|-1.5 days|250\u00b5s|9223372036854775807ns|1.5GiB|15EiB|12 kB|warn|TERM|Yes|unset|"
            "640x480|290197090719925d.4m|a, b\\,c,,"
        ).split("|")
    ],
    "pyvenv": on_each_target(
        b"\0home = /py/bin\ninclude-system-site-packages = false\nversion = 3.14.0\n",
        b"\0\xef\xbb\xbfHOME=C:\\py\r\nversion_info = 3.13.1.final.0\r\n",
        "\1home =\u00a0../caf\u00e9/\u65e5\nhome = second".encode(),
    ),
    "pth": on_each_target(
        b"\0python313.zip\r\n.\r\n# import site\r\n",
        b"\0../lib/python3.14 # the library\nimport site\nimport other\nC:\\py\\Lib\n",
        "\1\u2003caf\u00e9/\u65e5\n".encode(),
    ),
    "zip": [
        archive(zipfile.ZIP_STORED),
        archive(zipfile.ZIP_DEFLATED, b"comment"),
        b"#!\ncomment\na.py=one\nb/c.pyc=two=\nd=three=extra",
    ],
    "paths": [words("/usr/./lib/../bin// ../x"), words("C:\\a\\..\\b D:c"), words("\\\\server\\share/a \\b"), b"//a"],
}
