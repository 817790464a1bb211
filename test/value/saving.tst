## `save` writes the file that it would for host arrays.

%!function s = samples (G)
%!  s.real = G (magic (3));
%!  s.scalar = G (single (2.5));
%!  s.complex = sqrt (G ([-4, 4]));
%!  s.narrowed = G (1i) * 1i;
%!  s.whole = G (int64 (2)) .^ int64 ([1, 62]);
%!  s.mask = G ([1, 2]) > 1;
%!  s.empty = G (zeros (0, 3, "uint8"));
%!  s.pages = G (ones (2, 1, 2, "single"));
%!  s.nested = struct ("cell", {{G(int8 (3)), {G([true, false])}}});
%!endfunction

%!function [loaded, bytes] = saved (format, s)
%!  file = [tempname() " with a space"];
%!  remove = onCleanup (@() delete (file));
%!  save (format, file, "-struct", "s");
%!  bytes = fileread (file);
%!  loaded = load (file);
%!endfunction

%!test
%! for format = {"-text", "-binary", "-float-binary", "-hdf5", "-v6", "-v7", "-zip"}
%!   gpuStats ("reset");
%!   [got, bytes] = saved (format{1}, samples (@gpuArray));
%!   assert (gpuStats ().host_fallbacks, 0);
%!   want = saved (format{1}, samples (@(x) x));
%!   assert (structfun (@typeinfo, got, "UniformOutput", false),
%!           structfun (@typeinfo, want, "UniformOutput", false));
%!   assert (class (got.nested.cell{1}), "int8");
%!   assert (got, want);
%!   assert (isempty (strfind (bytes, "gpuArray")));
%! endfor

%!assert (saved ("-v4", struct ("x", gpuArray ([1, 2i]))), struct ("x", [1, 2i]))
%!assert (saved ("-ascii", struct ("x", gpuArray (magic (3)))), magic (3))

%!test
%! g = gpuArray (single (1:3));
%! closure = @() g;
%! assert (! isempty (strfind (save ("-text", "-", "closure"), "# name: g\n# type: float matrix")));

%!test
%! g = gpuArray (1);
%! fail ('save ("-v7", fullfile (tempname (), "missing", "file"), "g")', "unable to open");
%! assert (class (g), "gpuArray");

## A lost array does not take the other variables with it.
%!test
%! s = struct ("lost", gpuArray (single (1:3)), "kept", 7);
%! reset (gpuDevice ());
%! for format = {"-text", "-binary", "-hdf5", "-v7"}
%!   text = evalc ("got = saved (format{1}, s);");
%!   assert (got, struct ("lost", single ([]), "kept", 7));
%!   assert (! isempty (strfind (text, "no longer exists")));
%! endfor

## Saving over a file keeps the link to it and its permissions, and leaves nothing else.
%!test
%! folder = tempname ();
%! mkdir (folder);
%! unwind_protect
%!   [file, link] = deal (fullfile (folder, "results"), fullfile (folder, "latest"));
%!   g = gpuArray (1:3);
%!   save (file, "g");
%!   symlink (file, link);
%!   permissions = stat (file).mode;
%!   g += 1;
%!   save (link, "g", "-v7");
%!   assert ({load(file).g, stat(file).mode, S_ISLNK(lstat (link).mode)}, {2:4, permissions, true});
%!   assert (numel (readdir (folder)), 4);
%! unwind_protect_cleanup
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect
