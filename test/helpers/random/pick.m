## One of the arguments, at random.
function choice = pick (varargin)
  choice = varargin{ceil (rand () * nargin)};
endfunction
