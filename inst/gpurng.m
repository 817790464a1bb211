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
    wanted = __gpu_state_for__ (gather (varargin));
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
