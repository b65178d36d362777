(* Each rule of the kernel, proved. Its propositions are booleans here. *)
Module Rules.
  Import Claim.
  Definition yes : true = true := eq_refl.
  Notation absurd := ((1 <=? 0) = true).

  (* Propositions *)
  Lemma clash {p} : p = true -> negb p = true -> absurd. Proof. lia. Qed.
  Lemma both {p q} : p = true -> q = true -> p && q = true. Proof. lia. Qed.
  Lemma first_part {p q} : p && q = true -> p = true. Proof. lia. Qed.
  Lemma second_part {p q} : p && q = true -> q = true. Proof. lia. Qed.
  Lemma by_contradiction p : (negb p = true -> absurd) -> p = true. Proof. lia. Qed.
  Lemma deny p : (p = true -> absurd) -> negb p = true. Proof. lia. Qed.

  Lemma induct start (p : Z -> bool) k :
    p start = true -> (forall k, (start <=? k) = true -> p k = true -> p (k + 1) = true) ->
    (start <=? k) = true -> p k = true.
  Proof.
    intros base step started. apply (Zlt_lower_bound_ind (fun k => p k = true) start); [|lia]. intros j earlier bound.
    destruct (Z.eq_dec j start) as [->|]; [exact base|]. replace j with (j - 1 + 1) by lia.
    apply step; [|apply earlier]; lia.
  Qed.

  (* Ranges *)
  Lemma over_empty {A} join (empty : A) low high f : high < low -> over join empty low high f = empty.
  Proof. intros. unfold over. now replace (Z.to_nat _) with O by lia. Qed.
  Lemma over_last {A} join (empty : A) low high f :
    low <= high -> over join empty low high f = join (over join empty low (high + - (1)) f) (f high).
  Proof.
    intros. unfold over. replace (Z.to_nat (high - low + 1)) with (S (Z.to_nat (high + - (1) - low + 1))) by lia.
    cbn [nat_rect]. do 2 f_equal. lia.
  Qed.
  Lemma range_induction low (P : Z -> Prop) :
    (forall high, high < low -> P high) -> (forall high, low <= high -> P (high + - (1)) -> P high) ->
    forall high, P high.
  Proof.
    intros empty last high. destruct (Z_lt_le_dec high low); [auto|]. apply (Zlt_lower_bound_ind P low); [|lia].
    intros j earlier bound. apply last; [lia|]. destruct (Z.eq_dec j low); [apply empty|apply earlier]; lia.
  Qed.
  Lemma every_means low high f : every low high f = true <-> forall i, low <= i <= high -> f i = true.
  Proof.
    unfold every. induction high as [|high ? earlier] using (range_induction low).
    - rewrite over_empty by lia. split; [lia|easy].
    - rewrite over_last, andb_true_iff, earlier by lia. split.
      + intros [before last] i ?. destruct (Z.eq_dec i high) as [->|]; [easy|apply before; lia].
      + intros all. split; intros; apply all; lia.
  Qed.
  Lemma generalise low high f :
    (forall i, (low <=? i) = true -> (i <=? high) = true -> f i = true) -> every low high f = true.
  Proof. intros all. apply every_means. intros. apply all; lia. Qed.
  Lemma specialise low high f i : every low high f = true -> (low <=? i) = true -> (i <=? high) = true -> f i = true.
  Proof. rewrite every_means. intros all ? ?. apply all. lia. Qed.
  Lemma empty join unit low high f : (high <? low) = true -> (over join unit low high f =? unit) = true.
  Proof. intros. rewrite over_empty; lia. Qed.
  Lemma last join unit low high f :
    (low <=? high) = true -> (over join unit low high f =? join (over join unit low (high + - (1)) f) (f high)) = true.
  Proof. intros. rewrite over_last; lia. Qed.
  Lemma termwise join unit low high f low' high' g shift :
    (low' =? low + shift) = true -> (high' =? high + shift) = true ->
    every low high (fun i => f i =? g (i + shift)) = true ->
    (over join unit low high f =? over join unit low' high' g) = true.
  Proof.
    rewrite every_means, !Z.eqb_eq. intros -> ->. induction high as [|high ? earlier] using (range_induction low).
    - now rewrite !over_empty by lia.
    - intros all. rewrite (over_last _ _ low), (over_last _ _ (low + shift)), earlier by (intros; try apply all; lia).
      f_equal; [f_equal|apply Z.eqb_eq, all]; lia.
  Qed.

  (* Numbers *)
  Lemma natural (d : Z -> Z) i : (forall i, 0 <= d i) -> (0 <=? d i) = true.
  Proof. intros all. apply Z.leb_le, all. Qed.
  Lemma substitute (f : Z -> Z) a b : (a =? b) = true -> (f a =? f b) = true.
  Proof. rewrite !Z.eqb_eq. now intros ->. Qed.
  Lemma squeeze a b : (a <=? b) = true -> (b <=? a) = true -> (a =? b) = true. Proof. lia. Qed.
  Lemma product a b : (0 <=? a) = true -> (0 <=? b) = true -> (0 <=? a * b) = true. Proof. nia. Qed.
  Lemma square a : (0 <=? a * a) = true. Proof. nia. Qed.
  Lemma division a m : (a =? m * (a / m) + a mod m) = true. Proof. apply Z.eqb_eq, Z_div_mod_eq_full. Qed.
  Lemma positive_divisor a m : (0 <? m) = true -> (0 <=? a mod m) && (a mod m <? m) = true.
  Proof. pose (Z.mod_pos_bound a m). lia. Qed.
  Lemma negative_divisor a m : (m <? 0) = true -> (m <? a mod m) && (a mod m <=? 0) = true.
  Proof. pose (Z.mod_neg_bound a m). lia. Qed.
  Lemma multiple a m q : (a =? m * q) = true -> (a mod m =? 0) = true.
  Proof. rewrite !Z.eqb_eq, Z.mul_comm. intros ->. apply Z_mod_mult. Qed.
  Lemma power_of_sum b j k : (0 <=? j) = true -> (0 <=? k) = true -> (b ^ (j + k) =? b ^ j * b ^ k) = true.
  Proof. rewrite !Z.leb_le, Z.eqb_eq. apply Z.pow_add_r. Qed.
  Lemma power_of_product b j k : (0 <=? j) = true -> (0 <=? k) = true -> (b ^ (j * k) =? (b ^ j) ^ k) = true.
  Proof. rewrite !Z.leb_le, Z.eqb_eq. apply Z.pow_mul_r. Qed.
  Lemma natural_power b k : (0 <=? b) = true -> (0 <=? k) = true -> (0 <=? b ^ k) = true.
  Proof. rewrite !Z.leb_le. intros. now apply Z.pow_nonneg. Qed.
  Lemma positive_power b k : (0 <? b) = true -> (0 <=? k) = true -> (0 <? b ^ k) = true.
  Proof. rewrite !Z.ltb_lt, Z.leb_le. apply Z.pow_pos_nonneg. Qed.
  Lemma if_so p a b : p = true -> ((if p then a else b) =? a) = true. Proof. destruct p; lia. Qed.
  Lemma if_not p a b : negb p = true -> ((if p then a else b) =? b) = true. Proof. destruct p; lia. Qed.

  (* Definitions *)
  Lemma abs x : (Z.abs x =? if x <? 0 then - x else x) = true. Proof. destruct (x <? 0) eqn:?; lia. Qed.
  Lemma min a b : (Z.min a b =? if a <=? b then a else b) = true. Proof. destruct (a <=? b) eqn:?; lia. Qed.
  Lemma max a b : (Z.max a b =? if a <=? b then b else a) = true. Proof. destruct (a <=? b) eqn:?; lia. Qed.
  (* The library's names for these three differ between versions of Coq. *)
  Lemma joined_size (a b : list Z) : length (a ++ b) = (length a + length b)%nat.
  Proof. induction a; cbn; congruence. Qed.
  Lemma mapped_size (f : nat -> Z) a : length (map f a) = length a. Proof. induction a; cbn; congruence. Qed.
  Lemma counted_size n : forall first, length (seq first n) = n. Proof. induction n; cbn; congruence. Qed.
  Lemma window_length first start starts step n : length (window first (start :: starts) step n) = S (length starts).
  Proof. induction n; [easy|]. cbn [window]. rewrite joined_size. destruct (window _ _ _ n); cbn in *; lia. Qed.
  Lemma window_entry first start starts step place : (place <= length starts)%nat -> forall n,
    nth place (window first (start :: starts) step n) 0 = hd 0 (window first (start :: starts) step (place + n)).
  Proof.
    induction place as [|place earlier]; intros inside n; [cbn [plus]; now destruct (window _ _ _ n)|].
    rewrite Nat.add_succ_comm, <- earlier by lia. cbn [window]. pose proof (window_length first start starts step n).
    destruct (window _ _ _ n); [easy|]. cbn [tl nth length] in *. now rewrite app_nth1 by lia.
  Qed.
  Lemma recur first start starts step k (f := recursion first (start :: starts) step) (n := S (length starts)) :
    (first <=? k) = true ->
    (f (k + Z.of_nat n) =? at_values n (step k) (map (fun place => f (k + Z.of_nat place)) (seq 0 n))) = true.
  Proof.
    intros. apply Z.eqb_eq. set (taken := Z.to_nat (k - first)).
    pose proof (window_length first start starts step taken) as size.
    replace (map _ _) with (window first (start :: starts) step taken).
    - unfold f, recursion. replace (Z.to_nat _) with (length starts + S taken)%nat by lia.
      rewrite <- window_entry by lia. cbn [window]. replace (first + _) with k by lia.
      destruct (window _ _ _ taken); [easy|]. injection size as size. cbn [tl]. rewrite <- size at 1. apply nth_middle.
    - apply (nth_ext _ _ 0 (f (k + Z.of_nat 0))); [now rewrite mapped_size, counted_size|]. intros place inside.
      rewrite (map_nth (fun place => f (k + Z.of_nat place))), seq_nth, window_entry by lia.
      unfold f, recursion. do 2 f_equal. lia.
  Qed.

  (* The two rules that calculate take polynomials as data. *)
  Inductive formula :=
    Number (n : Z) | Atom (place : nat) | Add (a b : formula) | Negate (a : formula) | Multiply (a b : formula) |
    Power (a : formula) (n : N).
  Fixpoint value atoms f :=
    match f with
    | Number n => n
    | Atom place => nth place atoms 0
    | Add a b => value atoms a + value atoms b
    | Negate a => - value atoms a
    | Multiply a b => value atoms a * value atoms b
    | Power a n => value atoms a ^ Z.of_N n
    end.

  (* Adding and rounding. Coq's micromega multiplies out. *)
  Fixpoint expression f : EnvRing.PExpr Z :=
    match f with
    | Number n => EnvRing.PEc n
    | Atom place => EnvRing.PEX (Pos.of_succ_nat place)
    | Add a b => EnvRing.PEadd (expression a) (expression b)
    | Negate a => EnvRing.PEopp (expression a)
    | Multiply a b => EnvRing.PEmul (expression a) (expression b)
    | Power a n => EnvRing.PEpow (expression a) n
    end.
  Definition is_constant (test : Z -> bool) f :=
    match ZMicromega.normZ (expression f) with EnvRing.Pc c => test c | _ => false end.
  Lemma constant_means test f atoms : is_constant test f = true -> test (value atoms f) = true.
  Proof.
    set (values := fun p => nth (pred (Pos.to_nat p)) atoms 0).
    assert (same : value atoms f = ZMicromega.Zeval_expr values (expression f)).
    { induction f; cbn [value expression ZMicromega.Zeval_expr]; try congruence.
      unfold values. now rewrite SuccNat2Pos.pred_id. }
    rewrite same, ZMicromega.Zeval_expr_compat, ZMicromega.eval_pol_norm. unfold is_constant.
    now destruct (ZMicromega.normZ _).
  Qed.
  Inductive comparison :=
    Equal (a b : formula) | Less (a b : formula) | AtMost (a b : formula) | Greater (a b : formula) |
    AtLeast (a b : formula) | Denied (c : comparison).
  Fixpoint holds atoms c :=
    match c with
    | Equal a b => value atoms a =? value atoms b
    | Less a b => value atoms a <? value atoms b
    | AtMost a b => value atoms a <=? value atoms b
    | Greater a b => value atoms a >? value atoms b
    | AtLeast a b => value atoms a >=? value atoms b
    | Denied c => negb (holds atoms c)
    end.
  Fixpoint excess c :=
    match c with
    | Equal a b | AtMost a b | AtLeast b a => Add b (Negate a)
    | Less a b | Greater b a => Add (Add b (Negate a)) (Number (-1))
    | Denied c => Add (Negate (excess c)) (Number (-1))
    end.
  Fixpoint is_inequality c := match c with Equal _ _ => false | Denied c => is_inequality c | _ => true end.
  Lemma excess_means atoms c : is_inequality c = true -> holds atoms c = (0 <=? value atoms (excess c)).
  Proof. induction c; cbn [is_inequality holds excess value]; lia. Qed.
  (* `rest` is the goal's excess times the scale, less the multiples so far. *)
  Fixpoint combines scale goal premises rest :=
    match premises with
    | [] =>
      (0 <? scale) &&
      match goal with
      | Equal _ _ => is_constant (Z.eqb 0) rest
      | _ => is_inequality goal && is_constant (Z.ltb (- scale)) rest
      end
    | (cofactor, premise) :: others =>
      match premise with
      | Equal _ _ => true
      | _ => is_inequality goal && is_inequality premise && is_constant (Z.leb 0) cofactor
      end && combines scale goal others (Add rest (Negate (Multiply cofactor (excess premise))))
    end.
  Fixpoint combined atoms goal (premises : list (formula * comparison)) : Prop :=
    match premises with
    | [] => holds atoms goal = true
    | (_, premise) :: others => holds atoms premise = true -> combined atoms goal others
    end.
  Lemma combine atoms scale goal premises :
    combines scale goal premises (Multiply (Number scale) (excess goal)) = true -> combined atoms goal premises.
  Proof.
    set (rest := Multiply _ _). set (whole := scale * value atoms (excess goal)).
    assert (below : value atoms rest <= whole /\ (is_inequality goal = false -> value atoms rest = whole))
      by (cbn; lia).
    revert below. generalize rest. clear rest.
    induction premises as [|[cofactor premise] others earlier]; intros rest below; cbn [combines combined].
    - intros [positive constant]%andb_true_iff. pose proof (excess_means atoms goal) as meaning.
      destruct goal; [|apply andb_true_iff in constant as [is_so constant]; rewrite (meaning is_so)..];
        apply (constant_means _ _ atoms) in constant; clear meaning; subst whole;
        cbn [is_inequality holds excess value] in *; nia.
    - intros [allowed later]%andb_true_iff is_true. refine (earlier _ _ later). clear earlier later. cbn [value].
      pose proof (excess_means atoms premise) as meaning. pose proof (constant_means (Z.leb 0) cofactor atoms).
      destruct premise; [apply Z.eqb_eq in is_true; cbn [excess value]; rewrite is_true; lia|..];
        rewrite meaning in is_true by lia; clear meaning; nia.
  Qed.

  (* Trying remainders *)
  Fixpoint residue m atoms f :=
    match f with
    | Number n => n mod m
    | Atom place => nth place atoms 0
    | Add a b => (residue m atoms a + residue m atoms b) mod m
    | Negate a => (0 - residue m atoms a) mod m
    | Multiply a b => (residue m atoms a * residue m atoms b) mod m
    | Power a n => Zpow_mod (residue m atoms a) (Z.of_N n) m
    end.
  Lemma residue_means m atoms f : 0 < m -> residue m (map (fun a => a mod m) atoms) f = value atoms f mod m.
  Proof.
    intros. induction f; cbn [residue value]; rewrite ?IHf, ?IHf1, ?IHf2.
    - easy.
    - apply (map_nth (fun a => a mod m) atoms 0).
    - now rewrite <- Zplus_mod.
    - now rewrite Zminus_mod_idemp_r.
    - now rewrite <- Zmult_mod.
    - now rewrite Zpow_mod_correct, <- Zpower_mod by lia.
  Qed.
  Inductive divisibility := Zero (f : formula) | Other (f : formula).
  Definition says (remainder : formula -> Z) d :=
    match d with Zero f => remainder f =? 0 | Other f => negb (remainder f =? 0) end.
  Fixpoint follows remainder premises goal :=
    match premises with
    | [] => says remainder goal
    | premise :: others => if says remainder premise then follows remainder others goal else true
    end.
  Fixpoint implied remainder premises goal : Prop :=
    match premises with
    | [] => says remainder goal = true
    | premise :: others => says remainder premise = true -> implied remainder others goal
    end.
  Fixpoint for_all_residues residues (n : nat) (test : list Z -> bool) :=
    match n with
    | O => test []
    | S n => forallb (fun r => for_all_residues residues n (fun others => test (r :: others))) residues
    end.
  Definition tried m n premises goal :=
    (0 <? m) && for_all_residues (map Z.of_nat (seq 0 (Z.to_nat m))) n (fun rs => follows (residue m rs) premises goal).
  Lemma remainders m atoms premises goal :
    tried m (length atoms) premises goal = true -> implied (fun f => value atoms f mod m) premises goal.
  Proof.
    intros [positive%Z.ltb_lt all]%andb_true_iff.
    assert (reached : forall test, for_all_residues (map Z.of_nat (seq 0 (Z.to_nat m))) (length atoms) test = true ->
      test (map (fun a => a mod m) atoms) = true).
    { clear all. induction atoms as [|a atoms earlier]; [easy|]. cbn. intros test all. rewrite forallb_forall in all.
      apply (earlier (fun others => test (a mod m :: others))), all, in_map_iff. exists (Z.to_nat (a mod m)).
      rewrite in_seq. pose (Z.mod_pos_bound a m). lia. }
    apply reached in all. clear reached.
    assert (same : forall d, says (residue m (map (fun a => a mod m) atoms)) d = says (fun f => value atoms f mod m) d)
      by (intros []; cbn; now rewrite residue_means).
    induction premises; cbn in *; rewrite same in all; [easy|]. intros is_true. rewrite is_true in all. auto.
  Qed.

  (* A statement as it was written agrees with the boolean that the kernel proved. *)
  Definition agrees (P : Prop) (p : bool) := P <-> p = true.
  Lemma decided p {P : Prop} : P -> agrees P p -> p = true. Proof. intros ? same. now apply same. Qed.
  Lemma affirmed p {P} : p = true -> agrees P p -> P. Proof. intros ? same. now apply same. Qed.
  Local Ltac logic p q := unfold agrees; destruct p, q; cbn; intuition easy.
  Lemma agree_not {P p} : agrees P p -> agrees (~ P) (negb p). Proof. logic p true. Qed.
  Lemma agree_and {P Q p q} : agrees P p -> agrees Q q -> agrees (P /\ Q) (p && q). Proof. logic p q. Qed.
  Lemma agree_or {P Q p q} : agrees P p -> agrees Q q -> agrees (P \/ Q) (negb (negb p && negb q)).
  Proof. logic p q. Qed.
  Lemma agree_if {P Q p q} : agrees P p -> agrees Q q -> agrees (P -> Q) (negb (p && negb q)). Proof. logic p q. Qed.
  Lemma agree_all low high P f :
    (forall i, agrees (P i) (f i)) -> agrees (forall i, low <= i <= high -> P i) (every low high f).
  Proof. unfold agrees. rewrite every_means. intros same. split; intros all i ?; now apply same, all. Qed.
  Lemma agree_exists low high P f : (forall i, agrees (P i) (f i)) ->
    agrees (exists i, low <= i <= high /\ P i) (negb (every low high (fun i => negb (f i)))).
  Proof.
    intros same. split.
    - intros (i & inside & holds%same). apply deny. rewrite every_means. intros all. specialize (all i inside). lia.
    - unfold every. induction high as [|high ? earlier] using (range_induction low); [now rewrite over_empty|].
      rewrite over_last by lia. destruct (f high) eqn:holds; [exists high; split; [lia|now apply same]|].
      rewrite andb_true_r. intros (i & ? & ?)%earlier. exists i. split; [lia|easy].
  Qed.
  Lemma agree_congruent a b m : agrees (m | a - b) (congruent a b m).
  Proof.
    unfold agrees, congruent. rewrite Z.eqb_eq. split; [intros [q ->]; apply Z_mod_mult|].
    exists ((a - b) / m). pose (Z_div_mod_eq_full (a - b) m). lia.
  Qed.
  Lemma agree_divides a m : agrees (m | a) (congruent a 0 m).
  Proof. rewrite <- (Z.sub_0_r a) at 1. apply agree_congruent. Qed.
  Lemma agree_equal a b : agrees (a = b) (a =? b). Proof. unfold agrees. lia. Qed.
  Lemma agree_less a b : agrees (a < b) (a <? b). Proof. unfold agrees. lia. Qed.
  Lemma agree_at_most a b : agrees (a <= b) (a <=? b). Proof. unfold agrees. lia. Qed.
  Lemma agree_greater a b : agrees (a > b) (a >? b). Proof. unfold agrees. lia. Qed.
  Lemma agree_at_least a b : agrees (a >= b) (a >=? b). Proof. unfold agrees. lia. Qed.
  Ltac agree :=
    cbv beta zeta;
    lazymatch goal with
    | |- agrees (~ _) (negb _) => refine (agree_not _); agree
    | |- agrees (_ /\ _) (_ && _) => refine (agree_and _ _); agree
    | |- agrees (_ \/ _) (negb (negb _ && negb _)) => refine (agree_or _ _); agree
    | |- agrees (_ -> _) (negb (_ && negb _)) => refine (agree_if _ _); agree
    | |- agrees (forall i, ?low <= i <= ?high -> @?P i) (every _ _ ?f) =>
      refine (agree_all low high P f _); intro; agree
    | |- agrees (exists i, ?low <= i <= ?high /\ @?P i) (negb (every _ _ (fun j => negb (@?f j)))) =>
      refine (agree_exists low high P f _); intro; agree
    | |- agrees (?m | ?a) (congruent _ 0 _) => exact (agree_divides a m)
    | |- agrees (?m | ?a - ?b) _ => exact (agree_congruent a b m)
    | |- agrees (?p = true) _ => exact (iff_refl (p = true))
    | |- agrees (?a = ?b) _ => exact (agree_equal a b)
    | |- agrees (?a < ?b) _ => exact (agree_less a b)
    | |- agrees (?a <= ?b) _ => exact (agree_at_most a b)
    | |- agrees (?a > ?b) _ => exact (agree_greater a b)
    | |- agrees (?a >= ?b) _ => exact (agree_at_least a b)
    end.
End Rules.

(* To compare two terms, Coq is to open definitions before it calculates. *)
Strategy 1 [Claim.recursion Claim.over].
Strategy 2 [Z.add Z.opp Z.mul Z.div Z.modulo Z.pow Z.abs Z.min Z.max Z.eqb Z.ltb Z.leb Z.gtb Z.geb negb andb].
