## What class a gpuArray claims, and the ways of asking for one.

%!shared g, h
%! h = single ([3 1 4 1 5 9 2 6]);
%! g = gpuArray (h);

%!assert (class (g), "single")
%!assert (isa (g, {"gpuArray", "numeric", "float", "integer", "single", "double"}), logical ([1 1 1 0 1 0]))
%!assert (! isobject (g))
%!assert (whos ("g").class, "gpuArray")
%!assert (cellfun ("isclass", {g, h, 1}, "gpuArray"), [true, false, false])

## Every caller is told the class of the elements.
%!test
%! for value = {"uint8 ([0 128 255])", "single (2i)", "true", "sparse (2)", "[]"}
%!   for use = {"class (x)", 'isa (x, {"uint8", "logical", "numeric", "float", "integer", "double"})', ...
%!              "cast (300.7, class (x))", "zeros (2, class (x))", "intmax (class (x))", "eps (class (x))", ...
%!              'cellfun ("isclass", {x, 1, "a"}, class (x))', "cellfun (@isobject, {x})", ...
%!              'cellfun ("class", {x}, "UniformOutput", false)', "feval (class (x), 2.5)", ...
%!              "builtin ('class', x)", "isobject (x)"}
%!     same_script (sprintf ("x = G (%s); r = %s", value{1}, use{1}), "host");
%!   endfor
%! endfor
%!test same_script ('x = G (uint8 (1)); switch (class (x)), case "uint8", r = 1; otherwise, r = 2; end');
%!test
%! same_script (['x = G (int16 ([1, 300])); f = tmpfile (); fwrite (f, x, class (x)); frewind (f);' ...
%!               'r = fread (f); fclose (f)']);

## Code that was written for MATLAB is told what MATLAB says.
%!test
%! restore = in_matlab_mode ();
%! assert ({gpuCompatibility(), class(g), isobject(g)}, {"matlab", "gpuArray", true});
%! assert (isa (g, {"gpuArray", "numeric", "float", "integer", "single"}), logical ([1 1 1 0 0]));
%! assert (cellfun ("isclass", {g, h}, "single"), [false, true]);
%! assert (isgpuarray (ones (2, class (g))) && isgpuarray (cast (h, class (g))));
%! assert (gather (gradient (g)), gradient (h));
%! clear restore;
%! assert ({gpuCompatibility(), class(g)}, {"octave", "single"});
%!error <MODE must be> gpuCompatibility ("python")

%!assert ([isgpuarray(g), isgpuarray(h), isgpuarray({g})], [true, false, false])
%!assert ({underlyingType(g), classUnderlying(g > 1), underlyingType({})}, {"single", "logical", "cell"})
%!assert ([isUnderlyingType(g, "single"), isUnderlyingType(g, "float")], [true, false])
%!assert (isaUnderlying (g, {"single", "float", "double"}), [true, true, false])
%!error <NAME must be a string> isUnderlyingType (g, 1)

%!assert (gather (vander (g(1:3))), vander (h(1:3)))
%!assert (gather (gradient (g)), gradient (h))
%!test validateattributes (g, {"single"}, {"row", "positive"});
%!test validateattributes (g, {"gpuArray"}, {});
%!error <must be of class> validateattributes (g, {"double"}, {})

## Even in that mode, installed packages are told the class of the elements, unless they name this one.
%!function seen = class_seen_by_package (description, g)
%!  restore = in_matlab_mode ();
%!  folder = tempname ();
%!  mkdir (fullfile (folder, "packinfo"));
%!  probe = ["function c = probe_class (x)\n f = @(y) class (y);\n" ...
%!           "c = [{class(x), f(x)}, cellfun(@class, {x}, 'UniformOutput', false)];\nend\n"];
%!  files = {"packinfo/DESCRIPTION", description; "probe_class.m", probe};
%!  for file = files'
%!    fid = fopen (fullfile (folder, file{1}), "w");
%!    fputs (fid, file{2});
%!    fclose (fid);
%!  endfor
%!  addpath (folder);
%!  unwind_protect
%!    seen = probe_class (g);
%!  unwind_protect_cleanup
%!    rmpath (folder);
%!    clear probe_class;
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction
%!assert (class_seen_by_package ("Name: probe\n", g), repmat ({"single"}, 1, 3))
%!assert (unique (class_seen_by_package ("Name: probe\nDepends: gpuarray\n", g)), {"gpuArray"})

%!function made (got, want)
%!  assert (isgpuarray (got));
%!  assert (gather (got), want);
%!endfunction

%!test made (zeros (2, 3, "gpuArray"), zeros (2, 3));
%!test made (ones (2, "int8", "GPUARRAY"), ones (2, "int8"));
%!test made (eye (2, "Like", g), full (eye (2, "single")));
%!test made (NaN (1, 2, "like", g), NaN (1, 2, "single"));
%!test made (realmax ("like", g), realmax ("single"));
%!test made (gpuArray.true (2), true (2));
%!test made (gpuArray.ones, 1);
%!test made (gpuArray.speye (2, gpuArray (3)), speye (2, 3));
%!test made (gpuArray.colon (1, 2, 7)(2), 3);
%!test made (gpuArray.linspace (0, 1, 5), linspace (0, 1, 5));
%!test made (gpuArray.logspace (0, 1, 2), [1, 10]);
%!test made (feval (@gpuArray.Inf, 1, 2), Inf (1, 2));
%!test made (randi ([4, 4], 2, "single", "gpuArray"), single ([4, 4; 4, 4]));
%!test made (gpuArray (), []);
%!error <no constructor gpuArray.magic> gpuArray.magic (3)
%!error eps ("gpuArray")

%!function on_host (got, class_name)
%!  assert ({isgpuarray(got), class(got)}, {false, class_name});
%!endfunction

## A host prototype gives a host array, and a gpuArray as a size does not choose the device.
%!test on_host (rand (2, "like", h), "single");
%!test on_host (randi (5, 2, "like", int8 (1)), "int8");
%!assert (all (imag (randn (1, 3, "like", 1i))))
%!test on_host (eye (2, "like", h), "single");
%!test on_host (zeros (gpuArray ([2, 3])), "double");

%!test made (cast (g, "uint8"), uint8 (h));
%!test made (cast (pi, "like", g), single (pi));
%!test made (cast (h, "gpuArray"), h);
%!test made (cast (2, "like", gpuArray (1i)), complex (2));
%!test on_host (cast (g, "like", 1), "double");
%!assert (cast (gpuArray (65), "char"), "A")
%!error <not supported> cast (g, "cell")

## The class of the elements also reaches compiled functions in packages.
%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image;
%! unload = onCleanup (@() pkg ("unload", "image"));
%! same_script ("r = intlut (G (uint8 (magic (3))), uint8 (255:-1:0))");
%! same_script ("r = imfilter (G (single (magic (4))), ones (3))");
