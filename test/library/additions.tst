## Functions of MATLAB's that Octave lacks.

%!function gives (f, varargin)
%!  got = cell (size (varargin));
%!  before = gpuStats ().host_fallbacks;
%!  [got{:}] = f ();
%!  assert (gpuStats ().host_fallbacks, before);
%!  assert (isgpuarray (got{1}));
%!  for k = 1:numel (got)
%!    assert (gather (got{k}), varargin{k});
%!  endfor
%!endfunction

%!shared x
%! x = gpuArray ([3, NaN, 5, -Inf, 5, 0]);

%!test gives (@() maxk (x, 3), [5, 5, 3], [3, 5, 1]);
%!test gives (@() maxk (x, 9), [5, 5, 3, 0, -Inf, NaN]);
%!test gives (@() mink (single (x'), 2), single ([-Inf; 0]), [4; 6]);
%!test gives (@() maxk (gpuArray (uint8 ([1, 9; 7, 7])), 1, 2), uint8 ([9; 7]), [2; 1]);
%!test gives (@() mink (x, 0), zeros (1, 0));
%!test gives (@() mink (x, 2, 5), gather (x), ones (1, 6));
%!error <K must be> maxk (x, 1.5)
%!error <DIM must be> mink (x, 1, 0)
%!error <must be a real> maxk (x + 1i, 1)

%!test gives (@() allfinite (x), false);
%!test gives (@() allfinite (x([1, 3])), true);
%!test gives (@() anynan (x), true);
%!test gives (@() anynan (x(3:end)), false);

%!test gives (@() clip (x, 1, 4), [3, NaN, 4, 1, 4, 1]);
%!test gives (@() clip (single (x(1:2)), [1; 4], 4), single ([3, NaN; 4, NaN]));
%!test gives (@() clip (int8 (x), 1, 4), int8 ([3, 1, 4, 1, 4, 1]));
%!error <must not exceed> clip (x, 2, 1)

%!test gives (@() discretize (x, [0, 3, 5]), [2, NaN, 2, NaN, 2, 1]);
%!test gives (@() discretize (uint8 (x([1, 3])), [2.5, 3.25, 4.75]), [1, NaN]);
%!test gives (@() histcounts (x, [0; 3; 4; 5]), [1, 1, 2], [0, 3, 4, 5], [2, 0, 3, 0, 3, 1]);
%!assert (gather (histcounts (x([]), 0:2)), [0, 0])
%!error <EDGES must be> histcounts (x, 10)
%!error <EDGES must be> discretize (x, [2, 1])
