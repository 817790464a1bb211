## gpuBench. Nothing here depends on how fast anything is.

%!test
%! state = rand ("state");
%! kept = gpuArray (1:3);
%! mode = gpuFallback ();
%! text = evalc ("r = gpuBench (100);");
%! assert ({r.task}, {"elementwise", "sum", "sort", "fft2", "product", "solve", "roundtrip"});
%! assert ([r.elements] == 100 & [r.host_seconds] > 0 & [r.device_seconds] > 0);
%! assert ([r.fell_back], false (1, 7));
%! assert ([r.speedup], [r.host_seconds] ./ [r.device_seconds]);
%! assert (isempty (strfind (text, "host fallback")));
%! assert (regexp (text, '\d(?=/7 )', "match"), num2cell ("1":"7"));
%! assert (isempty (strfind (text, "no GPU")), on_gpu ());
%! assert ({rand("state"), gather(kept), gpuFallback()}, {state, 1:3, mode});

%!test
%! assert (evalc ('r = gpuBench ([1e3, 10], "SUM", "Single", "quiet");'), "");
%! assert ({r.task; r.elements}, {"sum", "sum"; 9, 1024});

%!testif ; ! isempty (available_graphics_toolkits ())
%! warning ("off", "Octave:gnuplot-graphics", "local");
%! set (0, "DefaultFigureVisible", "off");
%! r = gpuBench ([100, 400], "sum", "plot", "quiet");
%! curve = findobj (gca (), "Type", "line", "DisplayName", "sum");
%! assert ([get(curve, "XData"); get(curve, "YData")], [r.elements; r.speedup]);
%! close ();

%!error <SIZES must be> gpuBench (0)
%!error <SIZES must be> gpuBench ([])
%!error <SIZES must be> gpuBench ([10, NaN])
%!error <SIZES must be> gpuBench ({})
%!error <the options are> gpuBench (10, "fast")
%!error <the options are> gpuBench (10, 10)
