## Has another library's cuFFT call transform the columns of a slice where it lies. Events order the
## two streams, so Octave does not wait for it.
##
##   mexcuda cufft_columns.cpp -lcufft
##   A = complex (rand (512, "gpuArray"), 1);
##   Y = foreign_fft (A(3:2:end, 10:20));
function Y = foreign_fft (X)
  from = gpuBorrow (X);
  if (! (from.is_complex && strcmp (from.class, "double") && ismatrix (X)
         && all (from.strides > 0)))
    error ("foreign_fft: X must be a complex double matrix that runs forwards in memory");
  endif
  [to, Y] = gpuBorrow (complex (zeros (size (X), "gpuArray")), "write");

  ready = gpuEvent ();
  record (ready);
  done = gpuEvent (cufft_columns (from.pointer, to.pointer, from.size, from.strides, ready.Handle));
  queueWait (done);
endfunction
