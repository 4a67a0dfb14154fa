#pragma once

#include <preflight/cpython/embed/reconfigure.hpp>

// The python command's own work. Py_RunMain is of no use to a guest: it finalizes, and up to 3.12 ends the process on
// SystemExit.
namespace preflight::cpython::detail {

/// Each step gives a function and its arguments, which C++ then calls, so that tracebacks show no frame from here.
inline constexpr const char* main_source = R"python(
import sys
main = sys.modules["__main__"].__dict__
default_path = list(sys.path)
first_path = None
lent_names = {}

def prepare(step, *arguments):
    try:
        return globals()[step](*arguments)
    except BaseException as error:
        trail = error.__traceback__
        while trail and trail.tb_frame.f_globals is globals():
            trail = trail.tb_next
        return error.with_traceback(trail)

def standard(name):
    # The program may have a module of the same name, which is neither to run now nor to be hidden later.
    own, path, sys.path = sys.modules.pop(name, None), sys.path, default_path
    try:
        return __import__(name)
    finally:
        sys.path = path
        sys.modules.pop(name, None)
        if own:
            sys.modules[name] = own

def put_first(entry, is_needed=False):
    global first_path
    if is_needed or not sys.flags.safe_path:
        first_path = entry
        sys.path.insert(0, entry)

def is_importable(path):
    for hook in sys.path_hooks:
        try:
            return bool(hook(path))
        except ImportError:
            pass
    return False

def is_interactive():
    return bool(sys.flags.interactive or (sys.stdin and sys.stdin.isatty()))

def variable(name):
    return not sys.flags.ignore_environment and __import__("os").environ.get(name)

def name_file(path):
    if "__file__" not in main:
        lent_names.update({"__file__": path} | ({"__cached__": None} if sys.version_info < (3, 15) else {}))
        main.update(lent_names)

def unname_file():
    while lent_names:
        main.pop(lent_names.popitem()[0], None)

def run_file(path, source):
    import _frozen_importlib_external as loaders
    name_file(path)
    if path.endswith(".pyc") or source[:4] == loaders.MAGIC_NUMBER:
        main["__loader__"] = loader = loaders.SourcelessFileLoader("__main__", path)
        return exec, (loader.get_code("__main__"), main)
    if path != "<stdin>":
        main["__loader__"] = loaders.SourceFileLoader("__main__", path)
    return exec, (compile(source, path, "exec", dont_inherit=True), main)

def run_module(name, sets_argv):
    sys.audit("cpython.run_module", name)
    import runpy
    return runpy._run_module_as_main, (name, sets_argv)

def run_command(source):
    sys.audit("cpython.run_command", source)
    if sys.version_info >= (3, 14) and source.lstrip("\n")[:1] in (" ", "\t"):
        source = standard("textwrap").dedent(source)
    code = compile(source, "<string>", "exec", dont_inherit=True)
    if sys.version_info >= (3, 13):
        import linecache
        linecache._register_code(code if hasattr(linecache, "_interactive_cache") else "<string>", source, "<string>")
    put_first("")
    return exec, (code, main)

def run_script(path, skips_line):
    import _io, os
    if is_importable(path):
        put_first(path, True)
        return run_module("__main__", False)
    put_first(os.path.dirname(os.path.realpath(path)))
    sys.audit("cpython.run_file", path)
    try:
        with _io.open_code(path) as file:
            source = file.read()
    except OSError as error:
        print(f"{sys.executable}: cannot open {path!r}: {error.strerror}", file=sys.stderr)
        return (int, ()) if goes_on() else (sys.exit, (2,))
    return run_file(path, b"\n" + source.partition(b"\n")[2] if skips_line else source)

def program(command, module, script, skips_line):
    if command is not None:
        return run_command(command)
    if module is not None:
        import os
        try:
            put_first(os.getcwd())
        except OSError:  # it has been deleted
            pass
        return run_module(module, True)
    if script is not None:
        return run_script(script, skips_line)
    put_first("")
    if not is_interactive():
        sys.audit("cpython.run_stdin")
        return run_file("<stdin>", sys.stdin.buffer.read() if sys.stdin else b"")
    if not sys.flags.quiet:
        print(f"Python {sys.version} on {sys.platform}", file=sys.stderr)

def startup_file():
    if path := variable("PYTHONSTARTUP"):
        sys.audit("cpython.run_startup", path)
        with open(path, "rb") as file:
            return run_file(path, file.read())

def interactive_hook():
    if hook := getattr(sys, "__interactivehook__", None):
        sys.audit("cpython.run_interactivehook", hook)
        return hook, ()

def prompt():
    sys.audit("cpython.run_stdin")
    console = standard("code").InteractiveConsole(main, "<stdin>")
    def read_piped(prompt):
        print(end=prompt, file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line and not any(console.buffer[-1:]):  # an empty line ends the last block
            raise EOFError
        return line.rstrip("\n")
    if sys.stdin and not sys.stdin.isatty():
        console.raw_input = read_piped
    return console.interact, ("", "")

def goes_on():
    return bool(sys.flags.inspect or variable("PYTHONINSPECT")) and is_interactive()
)python";

/// Runs the command, module or script of a session, or standard input, or the prompt. The GIL must be held.
class main_runner {
public:
    explicit main_runner(session& owner) noexcept : owner_(owner) {}

    PREFLIGHT_COLD int run() noexcept {
        if (!helpers_ ||
            !object(PyRun_StringFlags(main_source, Py_file_input, helpers_.get(), helpers_.get(), nullptr)))
            return exit_status();
        const store& values = owner_.diagnosis.predicted.values();
        const auto argument = [&values](field_id id) {
            const cell& value = values[id.position];
            return object(value.is_unset ? Py_NewRef(Py_None) : PyUnicode_DecodeFSDefault(value.string.c_str()));
        };
        const object program(PyObject_CallFunction(helper("prepare"), "sOOOi", "program", argument("run_command").get(),
                                                   argument("run_module").get(), argument("run_filename").get(),
                                                   int{is_on(values, "skip_source_first_line")}));
        if (const object first(Py_XNewRef(helper("first_path"))); program && first.get() != Py_None)
            share_first_path(owner_, encode(first.get()));

        const bool has_program = program.get() != Py_None;
        const bool goes_on = has_program
                                 ? perform(program, is_on(values, "inspect")) && prepare("goes_on").get() == Py_True
                                 : perform(prepare("startup_file"));
        if (goes_on && perform(prepare("interactive_hook"))) perform(prepare("prompt"));
        return flushed(status_);
    }

private:
    [[nodiscard]] PyObject* helper(const char* key) const noexcept { return PyDict_GetItemString(helpers_.get(), key); }
    /// Hidden from a debugger or profiler that the program has installed.
    object prepare(const char* step) const noexcept {
        PyThreadState_EnterTracing(PyThreadState_Get());
        object prepared(PyObject_CallFunction(helper("prepare"), "s", step));
        PyThreadState_LeaveTracing(PyThreadState_Get());
        return prepared;
    }

    /// Makes the call that a step gave, or raises the exception that it gave. False if that asks for an exit.
    PREFLIGHT_COLD bool perform(const object& step, bool shows_exit = false) noexcept {
        if (step && PyTuple_Check(step.get()))
            object(PyObject_CallObject(PyTuple_GetItem(step.get(), 0), PyTuple_GetItem(step.get(), 1)));
        else if (step && step.get() != Py_None)
            raise(step);
        const bool exits = !shows_exit && PyErr_Occurred() != nullptr && PyErr_ExceptionMatches(PyExc_SystemExit) != 0;
        status_ = exit_status(shows_exit);
        if (!exits) prepare("unname_file");
        flush_streams();
        return !exits;
    }

    session& owner_;
    object helpers_{PyDict_New()};
    int status_ = 0;
};

} // namespace preflight::cpython::detail
