## gpuArray and gather move the numbers inside structs and cell arrays.

%!test
%! host = struct ("u", single ([1, 2i]), "name", "heat", "f", @sin, "parts", {{int8(3), {true, speye(2)}, []}},
%!                "bodies", struct ("mass", {1; 2}), "none", struct ("a", {}));
%! s = gpuArray (host);
%! moved = [{s.u, s.parts{[1, 3]}, s.bodies.mass}, s.parts{2}];
%! assert (cellfun (@isgpuarray, moved), true (1, 7));
%! assert (ischar (s.name) && is_function_handle (s.f));
%! assert (isgpuarray (gpuArray (s).u));
%! back = gather (s);
%! assert (! any (cellfun (@isgpuarray, [{back.u, back.parts{:}, back.bodies.mass}, back.parts{2}])));
%! assert (back, host);
%! assert (isa (back.u, "single") && issparse (back.parts{2}{2}));

%!assert (gpuArray (cell (0, 3)), cell (0, 3))
%!error <must be a numeric or logical array> gpuArray ("text")
%!error <must be a numeric or logical array> gpuArray (@sin)

%!function state = stepped (state, steps)
%!  for k = 1:steps
%!    state.x = 0.9 * state.x + randn (size (state.x), "like", state.x);
%!  endfor
%!endfunction

## A run that is resumed in another process ends as if it had never stopped.
%!test
%! file = tempname ();
%! setenv ("GPUARRAY_TEST_CHECKPOINT", file);
%! for keeper = {"rng", "gpurng"}
%!   gpurng ("host");
%!   feval (keeper{1}, 1);
%!   state = stepped (gpuArray (struct ("x", zeros (1, 4, "single"))), 3);
%!   random = feval (keeper{1});
%!   save ("-binary", file, "state", "random");
%!   resumed = output_of_child (['load (getenv ("GPUARRAY_TEST_CHECKPOINT")); state = gpuArray (state);' ...
%!                               keeper{1} ' (random); for k = 1:3, state.x = 0.9 * state.x + ' ...
%!                               'randn (1, 4, "like", state.x); end; printf ("%.9g ", state.x);']);
%!   assert (resumed, sprintf ("%.9g ", stepped (state, 3).x));
%! endfor
%! unlink (file);
