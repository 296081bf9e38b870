/**
 * Python that makes a program of a Kaggle ConnectX agent, whose file is its one argument. It is passed on the command line, so
 * that a sandbox need not see Fourfold's files. Before each game it is sent `{"actTimeout"}`, and answers `ready`. It answers a
 * position with a column from 0, and either with `{"name", "why"}` for a fault.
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

MARKS = {'red': bytes.maketrans(b'.RG', b'\0\1\2'), 'green': bytes.maketrans(b'.GR', b'\0\1\2')}
OTHER = {'red': 'green', 'green': 'red'}
code = None


class Struct(dict):
    __setattr__ = dict.__setitem__

    def __getattr__(self, name):
        if name in self:
            return self[name]
        raise AttributeError(name)


def fault(name, why):
    return json.dumps({'name': name, 'why': why[:300]})


def is_from_a_library(value):
    # A built-in method, like random.random, has no module of its own.
    name = getattr(value, '__module__', None) or type(getattr(value, '__self__', value)).__module__
    home, package = sys.modules.get(name), os.path.join(folder, name.partition('.')[0])
    is_own = (getattr(home, '__file__', None) or '').startswith((path, package + '.py', package + os.sep))
    return not is_own and getattr(home, getattr(value, '__name__', ''), None) is value


def arguments_of(agent):
    try:
        kinds = [parameter.kind for parameter in inspect.signature(agent).parameters.values()]
    except (TypeError, ValueError):
        return 2
    by_place = inspect.Parameter.VAR_POSITIONAL
    return 2 if by_place in kinds else sum(kind < by_place for kind in kinds)


# The last game may have closed or rewrapped them.
def renew_output():
    for number in 1, 2:
        os.dup2(errors.fileno(), number)
    sys.stdout = sys.__stdout__ = open(1, **TEXT)
    sys.stderr = sys.__stderr__ = open(2, **TEXT)


def load(request):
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
            arguments, seconds = arguments_of(agent), request['actTimeout']
            return 'ready'
    return fault('no agent', 'Its file defines no function, like: def agent(observation, configuration).')


def move(request):
    step, turn = len(request['moves']), request['turn']
    first = OTHER[turn] if step % 2 else turn
    observation = Struct(
        board=list(''.join(request['board']).encode().translate(MARKS[first])),
        mark=1 + step % 2,
        step=step,
        remainingOverageTime=max(0, request['timeLeftMs'] / 1000 - seconds),
    )
    configuration = Struct(
        columns=request['columns'], rows=request['rows'], inarow=request['connect'], actTimeout=seconds, timeout=seconds
    )
    column = agent(*(observation, configuration)[:arguments])
    if type(column) is int or isinstance(column, numbers.Real) and not isinstance(column, bool) and column % 1 == 0:
        return str(int(column))
    return fault('illegal move', 'It returned %s, which is no column.' % repr(column)[:80])


for line in requests:
    request = json.loads(line.decode())
    try:
        reply = move(request) if 'board' in request else load(request)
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
