;; start: the start function runs once, after the segments are written.
(module
  (memory 1) (data (i32.const 0) "\07") (table 1 funcref) (elem (i32.const 0) $five)
  (global $g (mut i32) (i32.const 100))
  (func $five (result i32) i32.const 5)
  (func $start
    (global.set $g (i32.add (global.get $g) (i32.mul (i32.load8_u (i32.const 0)) (call_indirect (result i32) (i32.const 0))))))
  (start $start)
  (func (export "run") (result i64) (i64.extend_i32_u (global.get $g))))

;; data-order: a later segment overwrites an earlier one, and one may end where the memory does.
(module
  (memory 1)
  (data (i32.const 0) "\01\02\03\04\05\06") (data (i32.const 2) "\f0\00\f2") (data (i32.const 3) "")
  (data (i32.const 65535) "\09") (data (i32.const 65536) "")
  (func (export "run") (result i64) (i64.add (i64.load (i32.const 0)) (i64.load (i32.const 65528)))))

;; element-order: the same for a table.
(module
  (table 4 funcref) (elem (i32.const 0) $a $a $a $a) (elem (i32.const 1) $b $b) (elem (i32.const 2) $c) (elem (i32.const 4))
  (func $a (result i64) i64.const 1) (func $b (result i64) i64.const 2) (func $c (result i64) i64.const 3)
  (func $digit (param i64 i32) (result i64)
    (i64.add (i64.mul (local.get 0) (i64.const 10)) (call_indirect (result i64) (local.get 1))))
  (func (export "run") (result i64)
    (call $digit (call $digit (call $digit (call $digit (i64.const 0) (i32.const 0)) (i32.const 1)) (i32.const 2)) (i32.const 3))))

;; constant-expressions: a global, an offset and a table's first value are computed from earlier globals.
(module
  (global $a i32 (i32.const 3)) (global $b i32 (i32.sub (i32.mul (global.get $a) (i32.const 5)) (i32.const 2)))
  (global $c i64 (i64.add (i64.const 0x7fffffffffffffff) (i64.mul (i64.const -3) (i64.sub (i64.const 1) (i64.const 8)))))
  (memory 1) (data (offset (i32.add (global.get $a) (global.get $b))) "\2a")
  (table $t 2 i31ref (ref.i31 (i32.const 77)))
  (func (export "run") (result i64)
    (i64.add (i64.xor (global.get $c) (i64.load8_u (i32.const 16))) (i64.extend_i32_u (i31.get_u (table.get $t (i32.const 1)))))))

;; locals: each begins as zero, also where an earlier call has left other values.
(module
  (func $dirty (param i64) (result i64) (local i64 i64 i32 i32)
    (local.set 1 (local.tee 2 (local.get 0))) (local.set 3 (local.tee 4 (i32.const -1))) (i64.add (local.get 1) (local.get 2)))
  (func $clean (param i64) (result i64) (local i64 i64 i32 i32)
    (i64.or (i64.or (local.get 1) (local.get 2)) (i64.extend_i32_u (i32.or (local.get 3) (local.get 4)))))
  (func (export "run") (result i64) (i64.add (call $dirty (i64.const 21)) (call $clean (i64.const 9)))))

;; memory.grow: new pages are zero and usable at once, also where a callee has added them.
(module
  (memory 1 4) (data (i32.const 65535) "\11")
  (func $grow (param i32) (result i64) (i64.extend_i32_s (memory.grow (local.get 0))))
  (func (export "run") (result i64)
    (i64.load8_u (i32.const 65535))
    (i64.add (call $grow (i32.const 2)))
    (i64.store8 (i32.const 196607) (i64.const 0x22))
    (i64.add (i64.load (i32.const 65532))) (i64.add (i64.load (i32.const 196600)))
    (i64.add (i64.shl (call $grow (i32.const 2)) (i64.const 8))) (i64.add (i64.shl (call $grow (i32.const 1)) (i64.const 16)))
    (i64.add (i64.extend_i32_u (memory.size)))))

;; memory.grow: a memory without a maximum cannot pass 65,536 pages.
(module
  (memory 1)
  (func (export "run") (result i64)
    (i64.extend_i32_s (i32.add (memory.grow (i32.const 65536)) (i32.mul (memory.grow (i32.const 1)) (i32.const 10))))))

;; memory.grow: with pages of one byte, it can.
(module
  (memory 3 (pagesize 1))
  (func (export "run") (result i64) (i64.extend_i32_s (i32.add (memory.grow (i32.const 70000)) (i32.load8_u (i32.const 70002))))))

;; memory.grow: the bound moves no further than the growth.
(module
  (memory 0)
  (func (export "run") (result i64) (drop (memory.grow (i32.const 1))) (i64.load (i32.const 65529))))

;; memory.copy: overlapping ranges of each length up to 70, in both directions.
(module
  (memory 1)
  (func $hash (param $sum i64) (result i64) (local $at i32)
    (loop $next
      (local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 31)) (i64.load (local.get $at))))
      (i64.store (local.get $at) (i64.mul (local.get $sum) (i64.const 0x9e3779b97f4a7c15)))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 96))))
    (local.get $sum))
  (func (export "run") (result i64) (local $length i32) (local $sum i64)
    (local.set $sum (call $hash (i64.const 1)))
    (loop $next
      (memory.copy (i32.const 3) (i32.const 0) (local.get $length)) (local.set $sum (call $hash (local.get $sum)))
      (memory.copy (i32.const 1) (i32.const 10) (local.get $length)) (local.set $sum (call $hash (local.get $sum)))
      (memory.fill (i32.const 5) (i32.const 0x1a7) (local.get $length)) (local.set $sum (call $hash (local.get $sum)))
      (br_if $next (i32.le_u (local.tee $length (i32.add (local.get $length) (i32.const 1))) (i32.const 70))))
    (memory.copy (i32.const 1) (i32.const 0) (i32.const 2)) (memory.copy (i32.const 9) (i32.const 8) (i32.const 4))
    (memory.copy (i32.const 17) (i32.const 16) (i32.const 8)) (memory.copy (i32.const 33) (i32.const 32) (i32.const 16))
    (memory.fill (i32.const 60) (i32.const 0x181) (i32.const 2)) (memory.fill (i32.const 63) (i32.const -2) (i32.const 4))
    (memory.fill (i32.const 68) (i32.const 0x183) (i32.const 8)) (memory.fill (i32.const 77) (i32.const -4) (i32.const 16))
    (call $hash (local.get $sum))))

;; data.drop: a dropped segment is empty, and may be dropped again. Its neighbour stays.
(module
  (memory 1) (data $a "\01\02") (data $b "\03\04")
  (func (export "run") (result i64)
    (memory.init $b (i32.const 0) (i32.const 0) (i32.const 2)) (data.drop $b) (data.drop $b)
    (memory.init $b (i32.const 2) (i32.const 0) (i32.const 0)) (memory.init $a (i32.const 2) (i32.const 1) (i32.const 1))
    (i64.load (i32.const 0))))

;; data.drop: no byte is left of a dropped segment.
(module
  (memory 1) (data "\01") (data "\01")
  (func (export "run") (result i64) (data.drop 1) (memory.init 1 (i32.const 0) (i32.const 0) (i32.const 1)) (i64.const 0)))

;; memory.init: an active segment is dropped when it has been written.
(module
  (memory 1) (data (i32.const 0) "\01")
  (func (export "run") (result i64) (memory.init 0 (i32.const 8) (i32.const 0) (i32.const 1)) (i64.const 0)))

;; elem.drop: the same for the elements.
(module
  (table 2 funcref) (elem $a func $one) (elem $b func $two) (func $one (result i64) i64.const 1) (func $two (result i64) i64.const 20)
  (func (export "run") (result i64)
    (table.init $b (i32.const 0) (i32.const 0) (i32.const 1)) (elem.drop $b) (elem.drop $b)
    (table.init $b (i32.const 2) (i32.const 0) (i32.const 0)) (table.init $a (i32.const 1) (i32.const 0) (i32.const 1))
    (i64.sub (call_indirect (result i64) (i32.const 0)) (call_indirect (result i64) (i32.const 1)))))

;; elem.drop: no element is left of a dropped segment.
(module
  (table 1 funcref) (elem func $run) (elem func $run)
  (func $run (export "run") (result i64) (elem.drop 1) (table.init 1 (i32.const 0) (i32.const 0) (i32.const 1)) (i64.const 0)))

;; table.init: an active segment is dropped when it has been written.
(module
  (table 1 funcref) (elem (i32.const 0) $run)
  (func $run (export "run") (result i64) (table.init 0 (i32.const 0) (i32.const 0) (i32.const 1)) (i64.const 0)))

;; table.init: a declarative segment is empty.
(module
  (table 1 funcref) (elem declare func $run)
  (func $run (export "run") (result i64) (table.init 0 (i32.const 0) (i32.const 0) (i32.const 1)) (i64.const 0)))

;; table.grow: new elements have the value, and can be called at once.
(module
  (table $t 1 funcref) (elem declare func $seven) (func $seven (result i64) i64.const 7)
  (func (export "run") (result i64)
    (i64.extend_i32_s (table.grow $t (ref.func $seven) (i32.const 300)))
    (i64.add (call_indirect (result i64) (i32.const 300)))
    (i64.add (i64.extend_i32_s (table.grow $t (ref.null func) (i32.const -1))))))

;; unreachable: it traps, though all before it is unused.
(module (func (export "run") (result i64) nop (drop (i64.const 1)) unreachable))

;; br: a branch takes its values along, and drops those under them.
(module
  (func $f (param i32) (result i64)
    (i64.const 1000)
    (block $outer (result i64)
      (i64.const 200) (i32.const 1)
      (block $inner (result i64)
        (i64.const 30) (i64.const 4) (br_if $outer (i32.eq (local.get 0) (i32.const 1)))
        (br_if $inner (i32.eq (local.get 0) (i32.const 2))) (br_if 2 (i32.eq (local.get 0) (i32.const 3)))
        (if (i32.eq (local.get 0) (i32.const 4)) (then (return (i64.const 5))))
        (i64.add) (br $inner))
      (i64.add (i64.const 50000)) (br $outer))
    (i64.add))
  (func $next (param i64 i32) (result i64) (i64.add (i64.mul (local.get 0) (i64.const 31)) (call $f (local.get 1))))
  (func (export "run") (result i64)
    (i64.const 0) (call $next (i32.const 0)) (call $next (i32.const 1)) (call $next (i32.const 2)) (call $next (i32.const 3))
    (call $next (i32.const 4))))

;; br_table: the index is unsigned, and any past the last takes the default.
(module
  (func $f (param i64 i32) (result i64)
    (block $c (result i64)
      (block $b (result i64)
        (block $a (result i64) (i32.const 9) (i64.const 1) (br_table $a $c $b $a $c (local.get 1)))
        (i64.add (i64.const 2)))
      (i64.add (i64.const 4)))
    (i64.add (i64.mul (local.get 0) (i64.const 10)))
    (block (block (br_table 0 1 (local.get 1))) (block (br_table 0 (local.get 1)))))
  (func (export "run") (result i64)
    (i64.const 0) (call $f (i32.const 0)) (call $f (i32.const 1)) (call $f (i32.const 2)) (call $f (i32.const 3))
    (call $f (i32.const 4)) (call $f (i32.const 5)) (call $f (i32.const -1)) (call $f (i32.const 0x80000000))
    (call $f (i32.const 0x10002))))

;; loop: a branch to a loop takes its parameters, and a value waits under it while its local changes.
(module
  (func (export "run") (result i64) (local $x i64) (local $n i32)
    (local.get $x) (i64.const 1) (i64.const 2)
    (loop $again (param i64 i64) (result i64)
      (local.set $x) (i64.mul (i64.const 3)) (i64.add (local.get $x)) (i64.const 7) (i64.sub (local.get $x) (i64.const 5))
      (br_if $again (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 4)))
      (i64.xor) (i64.add))
    (i64.sub)))

;; if: each arm takes the parameters, and a missing `else` passes them on.
(module
  (func $f (param i64 i32) (result i64)
    (local.get 0) (i64.const 3)
    (if (param i64 i64) (result i64 i64) (local.get 1) (then (i64.mul) (i64.const 1)) (else (i64.sub) (i64.const 20) (br 0)))
    (if (param i64) (result i64) (local.get 1) (then (i64.shl (i64.const 8))))
    (i64.add))
  (func (export "run") (result i64) (i64.const 50) (call $f (i32.const 0)) (call $f (i32.const 256)) (call $f (i32.const 0))))

;; call: more parameters and results than there are registers, in recursion.
(module
  (func $f (param i32 i64 f32 f64 i64 i32 f64 i64 i64 i32 i64 i64) (result i64 f64 i64 i32 i64 i64 f32 i64)
    (if (local.get 0)
      (then
        (call $f (i32.sub (local.get 0) (i32.const 1)) (local.get 11) (f32.neg (local.get 2)) (local.get 6) (local.get 1)
          (local.get 9) (local.get 3) (local.get 4) (local.get 7) (local.get 5) (local.get 8) (local.get 10))
        (return (i64.add (local.get 10)))))
    (local.get 1) (local.get 6) (local.get 4) (local.get 9) (local.get 7) (local.get 8) (local.get 2) (local.get 11))
  (func (export "run") (result i64)
    (call $f (i32.const 7) (i64.const 1) (f32.const 2) (f64.const 3) (i64.const 40) (i32.const 5) (f64.const 6) (i64.const 700)
      (i64.const 8000) (i32.const 9) (i64.const 100000) (i64.const 1100000))
    (i32.wrap_i64) (f32.convert_i32_s) (f32.add) (i64.trunc_f32_s) (i64.sub) (i64.sub) (i32.wrap_i64) (i32.sub) (i64.extend_i32_s)
    (i64.sub) (f64.convert_i64_s) (f64.sub) (i64.trunc_f64_s) (i64.sub)))

;; return_call: callees with more and with fewer arguments than their callers, far deeper than a stack would go.
(module
  (type $wide (func (param i64 i64 i64 i64 i64 i64 i64 i64 i64 i64 i32) (result i64)))
  (table funcref (elem $narrow $wide))
  (func $wide (type $wide)
    (i32.const 99)
    (block
      (return_call_indirect (param i64 i32) (result i64)
        (i64.sub (i64.mul (local.get 9) (local.get 7)) (i64.add (local.get 0) (local.get 8))) (local.get 10) (i32.const 0)))
    (unreachable))
  (func $narrow (param i64 i32) (result i64)
    (if (i32.eqz (local.get 1)) (then (return (local.get 0))))
    (return_call $wide (i64.const 1) (i64.const 2) (i64.const 3) (i64.const 4) (i64.const 5) (i64.const 6) (i64.const 7)
      (local.get 0) (i64.const 9) (i64.const 11) (i32.sub (local.get 1) (i32.const 1))))
  (func (export "run") (result i64) (i64.add (i64.const 5) (call $narrow (i64.const 3) (i32.const 300)))))

;; return_call_indirect: it checks the type as `call_indirect` does.
(module
  (table funcref (elem $other)) (func $other (param i32) (result i64) i64.const 0)
  (func (export "run") (result i64) (return_call_indirect (result i64) (i32.const 0))))

;; return_call_ref: it leaves its caller.
(module
  (type $f (func (param i64) (result i64))) (elem declare func $double)
  (func $double (type $f) (i64.add (local.get 0) (local.get 0)))
  (func $pass (type $f) (drop (block (result i64) (return_call_ref $f (local.get 0) (ref.func $double)))) (i64.const 0))
  (func (export "run") (result i64) (i64.sub (i64.const 100) (call $pass (i64.const 4)))))

;; call_indirect: a function of a subtype, or of an equal type, will do.
(module
  (type $top (sub (func (result i64)))) (type $low (sub $top (func (result i64)))) (type $same (sub (func (result i64))))
  (table funcref (elem $low $top)) (func $low (type $low) i64.const 1) (func $top (type $top) i64.const 20)
  (func (export "run") (result i64) (i64.add (call_indirect (type $top) (i32.const 0)) (call_indirect (type $same) (i32.const 1)))))

;; call_indirect: one of a supertype will not.
(module
  (type $top (sub (func (result i64)))) (type $low (sub $top (func (result i64))))
  (table funcref (elem $top)) (func $top (type $top) i64.const 20)
  (func (export "run") (result i64) (call_indirect (type $low) (i32.const 0))))

;; ref.test: types that differ only in their group, in finality or in mutability are distinct.
(module
  (type $a (struct (field i32))) (type $same (struct (field i32))) (type $open (sub (struct (field i32))))
  (type $mutable (struct (field (mut i32)))) (rec (type $grouped (struct (field i32))) (type (struct)))
  (rec (type $list (struct (field (ref null $list))))) (rec (type $twin (struct (field (ref null $twin)))))
  (type $holder (struct (field (ref null $a)))) (type $alike (struct (field (ref null $same))))
  (type $closed (sub final $open (struct (field i32))))
  (func $bits (param i32 anyref) (result i32)
    (i32.shl (local.get 0) (i32.const 7)) (i32.or (ref.test (ref $same) (local.get 1)))
    (i32.or (i32.shl (ref.test (ref $open) (local.get 1)) (i32.const 1)))
    (i32.or (i32.shl (ref.test (ref $mutable) (local.get 1)) (i32.const 2)))
    (i32.or (i32.shl (ref.test (ref $grouped) (local.get 1)) (i32.const 3)))
    (i32.or (i32.shl (ref.test (ref $twin) (local.get 1)) (i32.const 4)))
    (i32.or (i32.shl (ref.test (ref $alike) (local.get 1)) (i32.const 5))))
  (func (export "run") (result i64)
    (i32.const 0) (call $bits (struct.new_default $a)) (call $bits (struct.new_default $list))
    (call $bits (struct.new_default $holder)) (call $bits (struct.new_default $closed)) (i64.extend_i32_u)))

;; br_on_null: each of the two branches is taken and not taken, with a value under the reference.
(module
  (elem declare func $f)
  (func $f (param i64 funcref) (result i64)
    (block $null (result i64) (local.get 0) (br_on_null $null (local.get 1)) (drop) (i64.add (i64.const 1)))
    (block $some (param i64) (result i64 funcref) (br_on_non_null $some (local.get 1)) (i64.mul (i64.const 10)) (local.get 1))
    (i64.extend_i32_u (ref.is_null)) (i64.sub))
  (func (export "run") (result i64) (i64.const 5) (call $f (ref.func $f)) (call $f (ref.null func))))

;; br_on_cast: each cast is tried on null, on an i31, on its type and on a supertype.
(module
  (type $top (sub (struct))) (type $low (sub $top (struct (field i64))))
  (func $f (param $sum i64) (param $it anyref) (result i64)
    (local.set $sum (i64.shl (local.get $sum) (i64.const 8)))
    (drop (block (result anyref) (br_on_cast 0 anyref (ref $low) (local.get $it)) (local.set $sum (i64.or (local.get $sum) (i64.const 1)))))
    (drop (block (result anyref) (br_on_cast 0 anyref (ref null $top) (local.get $it)) (local.set $sum (i64.or (local.get $sum) (i64.const 2)))))
    (drop (block (result anyref) (br_on_cast_fail 0 anyref i31ref (local.get $it)) (local.set $sum (i64.or (local.get $sum) (i64.const 4)))))
    (drop
      (block $outer (result anyref)
        (block (drop (br_on_cast_fail $outer anyref (ref $low) (local.get $it))))
        (local.set $sum (i64.add (local.get $sum) (struct.get $low 0 (ref.cast (ref $low) (local.get $it))))) (ref.null any)))
    (local.get $sum))
  (func (export "run") (result i64)
    (i64.const 0) (call $f (ref.null any)) (call $f (ref.i31 (i32.const 1))) (call $f (struct.new $top))
    (call $f (struct.new $low (i64.const 16)))))

;; try_table: the first clause that fits takes the exception, from under calls and operands. Equal tags are distinct.
(module
  (tag $a (param i64)) (tag $b (param i64)) (tag $c (param i32 f64))
  (func $throw (param i32) (result i64)
    (i64.const 8)
    (block (block (block (block (br_table 0 1 2 3 (local.get 0))) (throw $a (i64.const 1))) (throw $b (i64.const 2)))
      (throw $c (i32.const 3) (f64.const 4))))
  (func $f (param i32) (result i64) (local $kept i64)
    (i64.const 100)
    (block $any
      (block $is_b (result i64)
        (try_table (catch $a 2) (catch $b $is_b) (catch_all $any) (catch $b 2)
          (local.set $kept (i64.const 20)) (i64.const 6)
          (try_table (result i64) (call $throw (local.get 0))) (return (i64.add)))
        (unreachable))
      (local.set $kept (i64.add (local.get $kept))))
    (i64.add (local.get $kept)))
  (func $next (param i64 i32) (result i64) (i64.add (i64.mul (local.get 0) (i64.const 1000)) (call $f (local.get 1))))
  (func (export "run") (result i64)
    (i64.const 0) (call $next (i32.const 0)) (call $next (i32.const 1)) (call $next (i32.const 2)) (call $next (i32.const 3))))

;; throw_ref: an exception keeps its tag and its values, and can be thrown twice.
(module
  (tag $t (param i64 i32))
  (func (export "run") (result i64) (local $it exnref)
    (local.set $it (block (result exnref) (try_table (catch_all_ref 0) (throw $t (i64.const 40) (i32.const 2))) (unreachable)))
    (block (result i64 i32 exnref) (try_table (catch_ref $t 0) (throw_ref (local.get $it))) (unreachable))
    (block (param exnref) (result i64 i32) (try_table (param exnref) (catch $t 0) (throw_ref)) (unreachable))
    (i64.extend_i32_u) (i64.mul) (i32.wrap_i64) (i32.sub) (i64.extend_i32_s) (i64.add)))

;; throw_ref: null traps, and no handler takes a trap.
(module (func (export "run") (result i64) (block (try_table (catch_all 0) (throw_ref (ref.null exn)))) (i64.const 0)))

;; throw: a handler that has been left by a branch or a tail call takes nothing.
(module
  (tag $t) (func $throw (result i64) (throw $t))
  (func $f (result i64) (block (try_table (catch_all 0) (return_call $throw))) (i64.const 1))
  (func (export "run") (result i64) (block (block (try_table (catch_all 1) (br 1))) (return (call $f))) (i64.const 2)))

;; try: the first arm that fits takes the exception, and none takes what an arm throws.
(module
  (tag $a (param i64)) (tag $b (param i64)) (tag $c)
  (func $throw (param i32) (result i64)
    (block (block (block (block (br_table 0 1 2 3 (local.get 0))) (throw $a (i64.const 1))) (throw $b (i64.const 2))) (throw $c))
    (i64.const 3))
  (func $f (param i64 i32) (result i64)
    (i64.mul (local.get 0) (i64.const 1000))
    try (result i64)
      try (result i64)
        (i64.add (i64.const 10) (call $throw (local.get 1)))
      catch $a
        (throw $b (i64.add (i64.const 20)))
      catch $b
        (i64.add (i64.const 30))
      catch_all
        (i64.const 40)
      end
    catch $b
      (i64.add (i64.const 500))
    end
    (i64.add))
  (func (export "run") (result i64)
    (i64.const 0) (call $f (i32.const 0)) (call $f (i32.const 1)) (call $f (i32.const 2)) (call $f (i32.const 3))))

;; rethrow: its label says which of the caught exceptions, and `delegate` passes the handlers before its label.
(module
  (tag $t (param i64))
  (func (export "run") (result i64)
    try $outer (result i64)
      try (result i64)
        try (result i64)
          try $first (result i64)
            try (result i64) (i64.const 1) delegate 0
            (throw $t)
          catch_all
            try (result i64) (throw $t (i64.const 2)) catch_all (rethrow $first) end
          end
        delegate $outer
      catch_all
        (i64.const 30)
      end
    catch $t
      (i64.add (i64.const 400))
    end))

;; struct.new: objects live through the allocation of many more, in a local, a global, a table and another object.
(module
  (type $node (struct (field i64) (field (ref null $node)))) (type $bytes (array (mut i8)))
  (global $g (mut (ref null $node)) (ref.null $node)) (table $t 1 (ref null $node))
  (func (export "run") (result i64) (local $n i32) (local $list (ref null $node)) (local $sum i64)
    (struct.new $node (i64.const 77) (ref.null $node))
    (loop $more
      (drop (array.new_default $bytes (i32.const 200)))
      (global.set $g (struct.new $node (i64.extend_i32_u (local.get $n)) (table.get $t (i32.const 0))))
      (table.set $t (i32.const 0) (local.get $list))
      (local.set $list (global.get $g))
      (br_if $more (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 400))))
    (loop $walk
      (local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 31)) (struct.get $node 0 (local.get $list))))
      (br_if $walk (i32.eqz (ref.is_null (local.tee $list (struct.get $node 1 (local.get $list)))))))
    (i64.add (struct.get $node 0) (local.get $sum))))
