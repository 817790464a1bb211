## The seed, the stream and the counter that the arguments of gpurng in the cell ARGS ask for, or
## "host". It is not private because parallel.gpu.RandStream calls it too.
function state = __gpu_state_for__ (args)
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
