classdef RandStream < handle
  ## -*- texinfo -*-
  ## @deftypefn  {} {@var{s} =} parallel.gpu.RandStream (@var{generator}, "Seed", @var{seed})
  ## @deftypefnx {} {[@var{s}, @dots{}] =} parallel.gpu.RandStream.create (@var{generator}, @dots{})
  ## @deftypefnx {} {@var{s} =} parallel.gpu.RandStream.getGlobalStream ()
  ## @deftypefnx {} {@var{previous} =} parallel.gpu.RandStream.setGlobalStream (@var{s})
  ## A stream of random numbers on the device.
  ##
  ## @code{rand (@var{s}, @dots{})}, @code{randn}, @code{randi} and @code{randperm} draw gpuArrays
  ## from @var{s}, and @code{reset (@var{s})} starts it again.  The global stream is the generator
  ## that @code{gpurng} seeds, and using it counts as a call of @code{gpurng}.
  ##
  ## @code{create} makes independent streams, and takes @qcode{"Seed"}, @qcode{"NumStreams"},
  ## @qcode{"StreamIndices"} and @qcode{"CellOutput"}.  The properties @code{State} and
  ## @code{Substream} can be set.  @var{generator} is as for @code{gpurng}.
  ## @qcode{"NormalTransform"} is accepted, but the transform is always that of Box and Muller.
  ##
  ## @example
  ## [a, b] = parallel.gpu.RandStream.create ("Philox", "NumStreams", 2, "Seed", 7);
  ## x = rand (a, 1, 3) + randn (b, 1, 3);
  ## @end example
  ## @seealso{gpurng}
  ## @end deftypefn

  properties (SetAccess = private)
    Type = "Philox4x32_10";
    NumStreams = 1;
    NormalTransform = "BoxMuller";
  endproperties

  properties (Dependent, SetAccess = private)
    Seed;
    StreamIndex;
  endproperties

  properties (Dependent)
    Substream;
    State;
  endproperties

  ## The seed, the stream and the counter. The stream's low half is the index, and its high half the
  ## substream. The global stream has its own in the device's generator.
  properties (Access = private)
    words = uint64 ([0, 0, 0]);
    is_global = false;
  endproperties

  methods
    function s = RandStream (generator, varargin)
      if (nargin < 1)
        error ("Octave:invalid-fun-call", "parallel.gpu.RandStream: needs the name of a generator");
      endif
      given = read_options (struct ("Seed", 0, "NormalTransform", ""), varargin);
      s.words = __gpu_state_for__ ({given.Seed, generator});
    endfunction

    function seed = get.Seed (s)
      seed = double (current (s)(1));
    endfunction

    function index = get.StreamIndex (s)
      index = double (bitand (current (s)(2), 2^32 - 1)) + 1;
    endfunction

    function index = get.Substream (s)
      index = double (bitshift (current (s)(2), -32)) + 1;
    endfunction

    function set.Substream (s, index)
      stream = bitshift (from_one (index, "Substream"), 32) + (s.StreamIndex - 1);
      store (s, [current(s)(1), stream, 0]);
    endfunction

    function state = get.State (s)
      state = typecast (current (s), "uint16");
    endfunction

    function set.State (s, state)
      store (s, __gpu_state_for__ ({struct("State", {state})}));
    endfunction

    function reset (s, seed)
      start = [current(s)(1), s.StreamIndex - 1, 0];
      if (nargin > 1)
        start(1) = __gpu_state_for__ ({seed, "philox"})(1);
      endif
      store (s, start);
    endfunction

    function x = rand (s, varargin)
      x = draw (s, "rand", varargin);
    endfunction

    function x = randn (s, varargin)
      x = draw (s, "randn", varargin);
    endfunction

    function x = randi (s, varargin)
      x = draw (s, "randi", varargin);
    endfunction

    function x = randperm (s, varargin)
      x = draw (s, "randperm", varargin);
    endfunction

    function disp (s)
      printf ("  %s stream %d of seed %d on the device\n", s.Type, s.StreamIndex, s.Seed);
    endfunction
  endmethods

  methods (Static)
    function varargout = create (generator, varargin)
      given = read_options (struct ("Seed", 0, "NormalTransform", "", "NumStreams", 1,
                                    "StreamIndices", [], "CellOutput", false), varargin);
      count = double (from_one (given.NumStreams, "NumStreams")) + 1;
      indices = given.StreamIndices;
      if (isempty (indices))
        indices = 1:count;
      endif
      if (! given.CellOutput && numel (indices) != max (nargout, 1))
        error ("parallel.gpu.RandStream: there must be one result for each stream");
      endif
      seed = __gpu_state_for__ ({given.Seed, generator})(1);
      streams = cell (1, numel (indices));
      for k = 1:numel (indices)
        stream = parallel.gpu.RandStream ("philox");
        stream.words = [seed, from_one(indices(k), "a stream's index", count), 0];
        stream.NumStreams = count;
        streams{k} = stream;
      endfor
      varargout = merge (logical (given.CellOutput), {streams}, streams);
    endfunction

    function s = getGlobalStream ()
      s = global_stream ();
      if (isempty (s))
        s = parallel.gpu.RandStream ("philox");
        s.is_global = true;
        global_stream (s);
      endif
    endfunction

    function previous = setGlobalStream (s)
      if (nargin < 1 || ! isa (s, "parallel.gpu.RandStream"))
        error ("parallel.gpu.RandStream: the global stream must be a parallel.gpu.RandStream");
      endif
      replaced = parallel.gpu.RandStream.getGlobalStream ();
      replaced.words = current (replaced);
      replaced.is_global = false;
      __gpu_generator__ (current (s));
      s.is_global = true;
      global_stream (s);
      if (nargout > 0)
        previous = replaced;
      endif
    endfunction
  endmethods

  methods (Access = private)
    function words = current (s)
      words = s.words;
      if (s.is_global)
        words = __gpu_generator__ ();
      endif
    endfunction

    function store (s, words)
      s.words = words;
      if (s.is_global)
        __gpu_generator__ (words);
      endif
    endfunction

    function x = draw (s, name, args)
      if (numel (args) > 1 && strcmpi (args(end-1), "like"))
        args{end} = gpuArray (args{end});
      elseif (isempty (args) || ! strcmpi (args(end), "gpuArray"))
        args{end+1} = "gpuArray";
      endif
      [x, words] = __gpu_draw_from__ (current (s), name, args{:});
      store (s, words);
    endfunction
  endmethods
endclassdef

function s = global_stream (s)
  persistent chosen = [];
  if (nargin > 0)
    chosen = s;
  endif
  s = chosen;
endfunction

function given = read_options (given, pairs)
  names = fieldnames (given);
  for k = 1:2:numel (pairs)
    if (k == numel (pairs) || ! ischar (pairs{k}) || ! any (strcmpi (pairs{k}, names)))
      error ("parallel.gpu.RandStream: the options are %s, each with a value",
             strjoin (names', ", "));
    endif
    given.(names{strcmpi(pairs{k}, names)}) = gather (pairs{k+1});
  endfor
endfunction

## NUMBER counts from 1, and the result from 0.
function offset = from_one (number, name, most = 2^32)
  if (! (isnumeric (number) && isscalar (number) && isreal (number) && number == fix (number)
         && number >= 1 && number <= most))
    error ("parallel.gpu.RandStream: %s must be a whole number from 1 to %d", name, most);
  endif
  offset = uint64 (gather (number)) - 1;
endfunction
