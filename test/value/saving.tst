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
%! assert (isgpuarray (g));

## A lost array, wherever it lies, leaves the file as it was. The error says how to save the rest.
%!test
%! file = tempname ();
%! remove = onCleanup (@() delete (file));
%! lost = gpuArray (single (1:3));
%! [part_1, part_2, part_3] = deal (struct ("kept", 7, "lost", lost), {1, {struct("a", {1, lost})}}, @() lost);
%! [part_4, part_5, part_6] = deal (lost(1), gpuArray (speye (2)), gpuTexture (lost));
%! save (file, "part_1");
%! before = fileread (file);
%! reset (gpuDevice ());
%! for format = {"-text", "-binary", "-hdf5", "-v7", "-append", "-zip"}
%!   for chosen = [{{}, {"-struct", "part_1"}, {"-struct", "part_1", "l*"}}, num2cell(who ("part_*")')]
%!     fail ("save (format{1}, file, chosen{1}{:})", "nothing was written.*no longer exists");
%!     assert (fileread (file), before);
%!   endfor
%! endfor
%! save (file, "-struct", "part_1", "kept");
%! assert (load (file), struct ("kept", 7));
%! eval ("save (file, 'part_*')", "remedy = regexp (lasterr (), 'first run:(.*)', 'tokens'){1}{1};");
%! eval (remedy);
%! save (file, "part_*");
%! assert (load (file, "part_1", "part_2"),
%!         struct ("part_1", struct ("kept", 7, "lost", []), "part_2", {{1, {struct("a", {1, []})}}}));

## The file is treated as it is for host arrays: its links, its mode, and appending by default.
%!function facts = saved_over (G)
%!  folder = tempname ();
%!  mkdir (folder);
%!  [file, soft, hard] = deal ([folder "/results"], [folder "/latest"], [folder "/twin"]);
%!  [p, q] = deal (G (1:3), G (4));
%!  save (file, "p");
%!  symlink (file, soft);
%!  link (file, hard);
%!  p += 1;
%!  save (soft, "p", "-v7");
%!  facts = {load(file), load(hard), stat(file).nlink, lstat(soft).mode, readdir(folder)};
%!  save_default_options ("-text -append", "local");
%!  save ([file ".txt"], "p");
%!  save ([file ".txt"], "q");
%!  facts{end+1} = load ([file ".txt"]);
%!  confirm_recursive_rmdir (false, "local");
%!  rmdir (folder, "s");
%!endfunction
%!test
%! facts = saved_over (@gpuArray);
%! assert (facts{end}, struct ("p", 2:4, "q", 4));
%! assert (facts, saved_over (@(x) x));
%! if (compare_versions (version (), "8", "<"))
%!   assert (facts(2:3), {struct("p", 2:4), 2});
%! endif

## Only what is saved is gathered, and each array once.
%!test
%! [wanted, other] = deal (gpuArray (1:1000), gpuArray (1:2000));
%! again = {wanted};
%! gpuStats ("reset");
%! text = save ("-text", "-", "wanted", "again");
%! assert (gpuStats ().bytes_to_host, 8000);

## A lost array is found at any depth.
%!test
%! nested = gpuArray (1:2);
%! for depth = 1:5000
%!   nested = {nested};
%! endfor
%! reset (gpuDevice ());
%! fail ("save ('-', 'nested')", "nothing was written");
