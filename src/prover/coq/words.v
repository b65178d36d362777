(* Written by sleightless, format 1, for Coq 8.16. Check it with `coqc`.

   To know what is proved, read the module Claim, the definitions and the statement of each Theorem. The modules Rules
   and Steps hold only proofs.

   Z's / and mod round toward minus infinity, as in a claim file. But in Coq x / 0 is 0, x mod 0 is x and a negative
   power is 0, while in a claim file they have no value. Steps also proves that the theorems meet no such case. *)

Require Import ZArith Bool List Lia ZifyBool Zpow_facts.
Import ListNotations.
Open Scope Z_scope.
Unset Lia Cache.

Module Claim.
  (* f low, f (low + 1), ..., f high, joined. *)
  Definition over {A} (join : A -> A -> A) (empty : A) (low high : Z) (f : Z -> A) : A :=
    nat_rect _ empty (fun n so_far => join so_far (f (low + Z.of_nat n))) (Z.to_nat (high - low + 1)).
  Definition sum := over Z.add 0.
  Definition product := over Z.mul 1.

  (* A condition that stands in a definition, an `if` or a `count` is a boolean. *)
  Definition every := over andb true.
  Definition some low high f := negb (every low high (fun i => negb (f i))).
  Definition either p q := negb (negb p && negb q).
  Definition implies p q := negb (p && negb q).
  Definition congruent a b m := (a - b) mod m =? 0.

  (* The values at first, first + 1, ... are the n starts. The value at k + n is `step k` of the n values before it,
     oldest first. *)
  Fixpoint of_values (n : nat) : Set := match n with O => Z | S n => Z -> of_values n end.
  Fixpoint at_values n : of_values n -> list Z -> Z :=
    match n with O => fun f _ => f | S n => fun f values => at_values n (f (hd 0 values)) (tl values) end.
  Fixpoint window first starts (step : Z -> of_values (length starts)) (n : nat) : list Z :=
    match n with
    | O => starts
    | S n => let last := window first starts step n in tl last ++ [at_values _ (step (first + Z.of_nat n)) last]
    end.
  Definition recursion first starts step k := hd 0 (window first starts step (Z.to_nat (k - first))).

  Definition factorial := recursion 0 [1] (fun k before => (k + 1) * before).
End Claim.
