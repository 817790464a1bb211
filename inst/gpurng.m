## -*- texinfo -*-
## @deftypefn  {} {} gpurng (@var{seed})
## @deftypefnx {} {} gpurng (@var{seed}, @var{generator})
## @deftypefnx {} {} gpurng ("shuffle")
## @deftypefnx {} {} gpurng ("default")
## @deftypefnx {} {} gpurng (@var{s})
## @deftypefnx {} {@var{s} =} gpurng (@dots{})
## Seed, save or restore the generator of random gpuArrays.
##
## @var{seed} is a whole number that is not negative.  Octave starts with the seed 0, to which
## @qcode{"default"} returns; @qcode{"shuffle"} takes a seed from the clock.  @var{s} has the
## settings from before the call, in the fields @code{Type}, @code{Seed} and @code{State}.
##
## The generator is Philox4x32-10, and a seed gives the same numbers on every device.  Naming
## another of MATLAB's generators gives a warning.  The host's generators are not affected.
##
## @example
## saved = gpurng ();
## x = rand (3, "gpuArray");
## gpurng (saved);
## isequal (x, rand (3, "gpuArray"))
## @end example
## @seealso{rand, randn, randi, randperm}
## @end deftypefn

function s = gpurng (setting, generator)
  state = __gpu_generator__ ();
  if (nargin == 0 || nargout > 0)
    s = struct ("Type", "philox", "Seed", state(1), "State", state);
  endif
  if (nargin == 0)
    return;
  endif

  setting = gather (setting);
  if (nargin == 1 && ischar (setting) && ! any (strcmpi (setting, {"default", "shuffle"})))
    check_generator (setting);
    setting = 0;
  elseif (nargin == 2)
    check_generator (generator);
  endif

  if (isstruct (setting) && isscalar (setting) && isfield (setting, "State"))
    state = setting.State;
  elseif (strcmpi (setting, "default"))
    state = uint64 ([0, 0]);
  elseif (strcmpi (setting, "shuffle"))
    state = [bitxor(uint64 (time () * 1e6), bitshift (uint64 (getpid ()), 40)), 0];
  elseif (isnumeric (setting) && isscalar (setting) && isreal (setting)
          && uint64 (setting) == setting)
    state = [uint64(setting), 0];
  else
    error ("gpurng: SEED must be a whole number from 0 to 2^64 - 1");
  endif
  __gpu_generator__ (state);
endfunction

function check_generator (name)
  others = {"threefry", "threefry4x64-20", "threefry4x64_20", "combrecursive", "mrg32k3a"};
  if (ischar (name) && any (strcmpi (name, others)))
    warning ("gpuarray:generator", "gpurng: Philox is used instead of %s", name);
  elseif (! (ischar (name) && any (strcmpi (name, {"philox", "philox4x32-10", "philox4x32_10"}))))
    error ('gpurng: GENERATOR must be "Philox"');
  endif
endfunction
