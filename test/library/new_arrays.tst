## Which of the arrays that library code makes are on the device.

%!function answer = made_on_device (body, x = gpuArray (1:5000), is_library = true)
%!  folder = tempname ();
%!  mkdir (fullfile (folder, "packinfo"));
%!  [~, name] = fileparts (strrep (folder, "-", "_"));
%!  files = {[name ".m"], sprintf("function y = %s (x)\n%s\nendfunction\n", name, strrep (body, "; ", ";\n"))
%!           "packinfo/DESCRIPTION", "Name: other\n"};
%!  for file = files(1:1+is_library, :)'
%!    out = fopen (fullfile (folder, file{1}), "w");
%!    fputs (out, file{2});
%!    fclose (out);
%!  endfor
%!  addpath (folder);
%!  unwind_protect
%!    y = feval (name, x);
%!    answer = isgpuarray (y);
%!    assert (gather (y), feval (name, gather (x)));
%!    assert (class (gather (y)), class (feval (name, gather (x))));
%!  unwind_protect_cleanup
%!    rmpath (folder);
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction

%!test
%! for call = {"zeros (size (x))", "ones (70)", "NaN (2, 5000, 'single')", "NA (size (x))", ...
%!             "Inf (size (x), class (x))", "true (size (x))", "false (5000, 1)", "zeros (70, 'uint8')"}
%!   assert (made_on_device (["y = " call{1} ";"]), call{1});
%! endfor

%!assert (made_on_device ("y = zeros (5000, 3); for k = 1:3, y(:, k) = k; end"))
%!assert (made_on_device ("[~, ~, y] = common_size (x, int8 (3));"))
%!assert (made_on_device ("y = zeros (size (x)); for k = 1:3, m = x > k; y(m) = k; end"))
%!assert (made_on_device ("y = rand (size (x)) + rande (1, sum (x > 0)) + randg (2, 1, 5000) > 0;"))
%!assert (made_on_device ("y = randn (100) < 9;", gpuArray (1)))
%!testif ; ! is_octave_from (11)
%! assert (made_on_device ("y = randi (9, 100) > 0;"));
%!assert (! made_on_device ("y = randn (10) < 9;"))
%!assert (! made_on_device ("rand ('state', rand ('state')); y = rand (100) > 0;"))
%!assert (! made_on_device ("[~, ~, y] = common_size (x, 'a');"))
%!assert (! made_on_device ("[~, ~, y] = common_size (x, 1:3);"))
%!assert (! made_on_device ("y = zeros (size (x));", gpuArray (1:5000), false))
%!assert (! made_on_device ("y = zeros (100);", 1:5000))
%!assert (! made_on_device ("y = zeros (100);", gpuArray (1)))
%!assert (! made_on_device ("y = zeros (10);"))
%!assert (made_on_device ("y = NaN (size (x), 'single');", gpuArray (magic (3))))
%!assert (! made_on_device ("y = zeros (size (x));", gpuArray (3)))
%!assert (! made_on_device ("y = zeros (size (x) + 1);", gpuArray (1:5)))
%!assert (! made_on_device ("y = zeros (size (x));", gpuArray (1:5), false))
%!assert (counted (@() made_on_device ("y = ones (size (x)); y(x > 2) = 7;", gpuArray (1:5))).host_fallbacks, 0)
%!assert (! made_on_device ("y = zeros (100, 'like', 1);"))
%!assert (! made_on_device ("y = zeros (100); for k = 1:3, y(k) = k; end"))
%!assert (! made_on_device ("z = zeros (100); y = z + 1; while (y(1) < 3), y(1)++; end"))
%!assert (! made_on_device ("[~, ~, y] = common_size (x, 3); for k = 1:3, y(k) = k; end"))
%!assert (! made_on_device ("persistent kept; kept = zeros (100); y = kept;"))
%!assert (counted (@() made_on_device ("a = 7; y = a(ones (100));")).host_fallbacks, 0)
%!assert (counted (@() made_on_device ("a = 7; k = ones (100); y = a(k);")).host_fallbacks, 0)
%!error <conversion|class|type> made_on_device ("y = NaN (100, 'int8');")
