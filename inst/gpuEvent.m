classdef gpuEvent
  ## -*- texinfo -*-
  ## @deftypefn  {} {@var{e} =} gpuEvent ()
  ## @deftypefnx {} {@var{e} =} gpuEvent (@var{handle})
  ## Make a mark for timing and ordering the device's work, or wrap another library's.
  ##
  ## @var{handle} is a @code{CUevent} or @code{cudaEvent_t} as a uint64, which stays that library's
  ## to destroy.  @code{@var{e}.Handle} is the same for any event.  Both need a GPU.
  ##
  ## @table @code
  ## @item record (@var{e})
  ## @itemx record (@var{e}, @var{stream})
  ## Put the mark behind the work so far, deferred gpuArrays included; or behind the work on another
  ## CUDA stream, a uint64.
  ##
  ## @item queueWait (@var{e})
  ## @itemx queueWait (@var{e}, @var{stream})
  ## Make later work on gpuArrays, or on the stream, wait for the mark.  Octave goes on at once.
  ##
  ## @item wait (@var{e})
  ## @itemx isDone (@var{e})
  ## Wait until the device has passed the mark, or ask whether it has.
  ##
  ## @item elapsed (@var{start}, @var{stop})
  ## Wait for both, and return the seconds between them.
  ## @end table
  ##
  ## @example
  ## start = gpuEvent ();
  ## stop = gpuEvent ();
  ## record (start);
  ## g = exp (gpuArray (1:1000));
  ## record (stop);
  ## seconds = elapsed (start, stop)
  ## @end example
  ## @seealso{gpuStream, gpuBorrow, gputimeit}
  ## @end deftypefn

  properties (Dependent, SetAccess = private)
    Handle;
  endproperties

  properties (Access = private)
    event;
  endproperties

  methods
    function e = gpuEvent (handle)
      if (nargin == 0)
        e.event = __gpu_event__ ();
      else
        e.event = __gpu_event_wrap__ (handle);
      endif
    endfunction

    function handle = get.Handle (e)
      handle = __gpu_event_handle__ (e.event);
    endfunction

    function record (e, stream)
      if (nargin < 2)
        stream = gpuStream ();
      endif
      __gpu_event_record__ (gpuEvent.inside (e, "record"), stream);
    endfunction

    function queueWait (e, stream)
      if (nargin < 2)
        stream = gpuStream ();
      endif
      __gpu_event_queue_wait__ (gpuEvent.inside (e, "queueWait"), stream);
    endfunction

    function wait (e)
      __gpu_event_wait__ (e.event);
    endfunction

    function tf = isDone (e)
      tf = __gpu_event_is_done__ (e.event);
    endfunction

    function seconds = elapsed (start, stop)
      if (nargin < 2)
        error ("elapsed: needs two events");
      endif
      seconds = __gpu_event_elapsed__ (gpuEvent.inside (start, "elapsed"),
                                       gpuEvent.inside (stop, "elapsed"));
    endfunction

    function disp (e)
      printf ("  gpuEvent\n");
    endfunction
  endmethods

  methods (Static, Access = private)
    function event = inside (e, caller)
      if (! isa (e, "gpuEvent"))
        error ("%s: expected a gpuEvent, not a %s", caller, class (e));
      endif
      event = e.event;
    endfunction
  endmethods
endclassdef
