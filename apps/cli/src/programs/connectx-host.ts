import type { Position } from '#contest';

/** It answers `ready`. */
export function gameLine(moveMs: number): string {
  return String(moveMs);
}

/** It answers with a column from 0. As JSON, a position would take Python longer to read than a quick agent takes to move. */
export function positionLine({ columns, rows, connect, board, moves, turn, timeLeftMs }: Position): string {
  return `${columns} ${rows} ${connect} ${moves.length} ${timeLeftMs} ${turn} ${board.join('')}`;
}

/**
 * Python that makes a program of a Kaggle ConnectX agent, whose file is its one argument. It is passed on the command line, so
 * that a sandbox need not see Fourfold's files. It answers either line with `{"name", "why"}` for a fault.
 */
export const CONNECTX_HOST = String.raw`
import sys
if sys.path[0] == '':
    del sys.path[0]
import inspect, json, numbers, os, traceback, types

# The pipes move out of the agent's way, so that it may print whatever it likes.
requests, replies = os.fdopen(os.dup(0), 'rb'), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
TEXT = dict(mode='w', buffering=1, encoding='utf-8', errors='replace', closefd=False)
errors, host = open(os.dup(2), **TEXT), os.getpid()

# Its folder comes last, so that a neighbour called random.py hides nothing.
path = sys.argv.pop()
folder = os.path.dirname(path)
sys.path.append(folder)
os.chdir(folder)

RED_BEGAN, GREEN_BEGAN = (bytes.maketrans(cells, bytes([0, 1, 2])) for cells in (b'.RG', b'.GR'))
code = streams = None


class Struct(dict):
    def __init__(self, *args, **fields):
        dict.__init__(self, *args, **fields)
        self.__dict__ = self

    def __reduce__(self):
        return Struct, (dict(self),)


def fault(name, why):
    return json.dumps({'name': name, 'why': why[:300]})


def is_from_a_library(value):
    # A built-in method, like random.random, has no module of its own.
    name = getattr(value, '__module__', None) or type(getattr(value, '__self__', value)).__module__
    home, package = sys.modules.get(name), os.path.join(folder, name.partition('.')[0])
    is_own = (getattr(home, '__file__', None) or '').startswith((path, package + '.py', package + os.sep))
    return not is_own and getattr(home, getattr(value, '__name__', ''), None) is value


def arguments_of(agent):
    # The usual case, which inspect takes longer to tell than a game takes to load.
    if type(agent) is types.FunctionType and not agent.__code__.co_flags & inspect.CO_VARARGS:
        return agent.__code__.co_argcount
    try:
        kinds = [parameter.kind for parameter in inspect.signature(agent).parameters.values()]
    except (TypeError, ValueError):
        return 2
    by_place = inspect.Parameter.VAR_POSITIONAL
    return 2 if by_place in kinds else sum(kind < by_place for kind in kinds)


# The last game may have closed or rewrapped them.
def renew_output():
    global streams
    for number in 1, 2:
        os.dup2(errors.fileno(), number)
    if streams != (sys.stdout, sys.stderr) or any(not stream.buffer or stream.closed for stream in streams):
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = streams = open(1, **TEXT), open(2, **TEXT)


def load(move_ms):
    global code, agent, arguments, seconds
    renew_output()
    if not code:
        with open(path, 'rb') as file:
            code = compile(file.read(), path, 'exec')
    module = sys.modules['__agent__'] = types.ModuleType('__agent__')
    module.__file__ = path
    exec(code, vars(module))
    for agent in reversed(list(vars(module).values())):
        if callable(agent) and not is_from_a_library(agent):
            arguments, seconds = arguments_of(agent), float(move_ms) / 1000
            return 'ready'
    return fault('no agent', 'Its file defines no function, like: def agent(observation, configuration).')


def move(columns, rows, connect, step, left_ms, turn, cells):
    step = int(step)
    observation = Struct({
        'board': list(cells.translate(RED_BEGAN if (turn == b'red') == (step % 2 == 0) else GREEN_BEGAN)),
        'mark': 1 + step % 2,
        'step': step,
        'remainingOverageTime': max(0, float(left_ms) / 1000 - seconds),
    })
    configuration = Struct(
        {'columns': int(columns), 'rows': int(rows), 'inarow': int(connect), 'actTimeout': seconds, 'timeout': seconds}
    )
    column = agent(*(observation, configuration)[:arguments])
    if type(column) is int or isinstance(column, numbers.Real) and not isinstance(column, bool) and column % 1 == 0:
        return str(int(column))
    return fault('illegal move', 'It returned %s, which is no column.' % repr(column)[:80])


for line in requests:
    words = line.split()
    try:
        reply = move(*words) if len(words) > 1 else load(*words)
    except BaseException as error:
        if os.getpid() != host and isinstance(error, SystemExit):
            raise
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace, file=errors)
        why = traceback.format_exception_only(type(error), error)[-1].strip()
        reply = fault('syntax error' if isinstance(error, SyntaxError) else 'crash', why)
    # A fork of the agent's must not answer too.
    if os.getpid() != host:
        break
    os.write(replies, (reply + '\n').encode())

# It does not wait for what the agent has started.
os._exit(0)
`;
