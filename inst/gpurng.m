## -*- texinfo -*-
## @deftypefn  {} {} gpurng (@var{seed})
## @deftypefnx {} {} gpurng (@var{seed}, @var{generator})
## @deftypefnx {} {} gpurng (@dots{}, "Stream", @var{k})
## @deftypefnx {} {} gpurng ("shuffle")
## @deftypefnx {} {} gpurng ("default")
## @deftypefnx {} {} gpurng ("host")
## @deftypefnx {} {} gpurng (@var{s})
## @deftypefnx {} {@var{s} =} gpurng (@dots{})
## Seed, save or restore the generator of random gpuArrays.
##
## Until @code{gpurng} is first called, random gpuArrays follow the host's generators, which
## @code{rng} and @code{rand ("state", @dots{})} seed.  Any call, even one that only asks for
## @var{s}, gives the device a generator of its own.  @code{gpurng ("host")} undoes that.
## @code{gpurng} never changes the host's generators.
##
## @var{seed} is a whole number that is not negative.  @qcode{"default"} is the seed 0, and
## @qcode{"shuffle"} takes a seed from the clock.  Each seed has independent streams, which are
## numbered from 0, the default.  Give each parallel job the same seed and its own @var{k}.
##
## @var{s} has the settings from before the call, in the fields @code{Type}, @code{Seed},
## @code{Stream} and @code{State}.  It can be kept with @code{save} or @code{jsonencode}.
##
## The generator is Philox4x32-10, and a seed gives the same numbers on every device.  Naming
## another of MATLAB's generators gives a warning.
##
## @example
## saved = gpurng ();
## x = rand (3, "gpuArray");
## gpurng (saved);
## isequal (x, rand (3, "gpuArray"))
## @end example
## @seealso{rng, rand, randn, randi, randperm}
## @end deftypefn

function s = gpurng (varargin)
  if (nargin > 0)
    wanted = wanted_state (gather (varargin));
  endif
  if (nargin == 0 || nargout > 0)
    state = __gpu_generator__ ();
    ## jsonencode refuses large integers, and some of save's formats round them.
    s = struct ("Type", "philox", "Seed", double (state(1)), "Stream", double (state(2)),
                "State", typecast (state, "uint16"));
  endif
  if (nargin > 0)
    __gpu_generator__ (wanted);
  endif
endfunction

function state = wanted_state (args)
  setting = args{1};
  if (numel (args) == 1 && isstruct (setting))
    state = saved_state (setting);
    return;
  elseif (numel (args) == 1 && is_word (setting, "host"))
    state = "host";
    return;
  endif

  stream = uint64 (0);
  if (numel (args) > 2 && is_word (args{end-1}, "stream"))
    stream = whole_number (args{end}, "the stream");
    args(end-1:end) = [];
  endif
  if (numel (args) > 2)
    error ("Octave:invalid-fun-call",
           'gpurng: takes a seed, a generator, and "Stream" with its number');
  elseif (numel (args) == 2)
    check_generator (args{2});
  endif

  if (is_word (setting, "default"))
    setting = 0;
  elseif (is_word (setting, "shuffle"))
    setting = bitxor (uint64 (time () * 1e6), bitshift (uint64 (getpid ()), 40));
  elseif (ischar (setting) && numel (args) == 1)
    check_generator (setting);
    setting = 0;
  endif
  state = [whole_number(setting, "SEED"), stream, 0];
endfunction

function yes = is_word (value, word)
  yes = ischar (value) && strcmpi (value, word);
endfunction

function number = whole_number (value, name)
  if (! (isnumeric (value) && isscalar (value) && isreal (value) && value >= 0
         && value == fix (value) && (isinteger (value) || value < 2^64)))
    error ("gpurng: %s must be a whole number from 0 to 2^64 - 1", name);
  endif
  number = uint64 (full (value));
endfunction

function state = saved_state (s)
  if (! (isscalar (s) && isfield (s, "State") && isnumeric (s.State) && isreal (s.State)
         && numel (s.State) == 12 && all (uint16 (s.State(:)) == s.State(:))))
    error ("gpurng: the state must be one that gpurng returned");
  endif
  state = typecast (uint16 (s.State(:)'), "uint64");
endfunction

function check_generator (name)
  others = {"threefry", "threefry4x64-20", "threefry4x64_20", "combrecursive", "mrg32k3a"};
  if (ischar (name) && any (strcmpi (name, others)))
    warning ("gpuarray:generator", "gpurng: Philox is used instead of %s", name);
  elseif (! (ischar (name) && any (strcmpi (name, {"philox", "philox4x32-10", "philox4x32_10"}))))
    error ('gpurng: GENERATOR must be "Philox"');
  endif
endfunction
