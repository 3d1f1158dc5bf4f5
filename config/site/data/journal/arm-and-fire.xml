<entry date="2026-05-18">
  <title xml:lang="en">Arm, then fire</title>
  <title xml:lang="fr">Armer, puis déclencher</title>
  <p xml:lang="en">A refresh compiles the whole site beside the one that is running, and arms it only if nothing is
    wrong. Each renderer fires the next time that it is borrowed, so no request waits and none sees half a change.</p>
  <p xml:lang="fr">Une actualisation compile tout le site à côté de celui qui tourne, et ne l'arme que si tout est
    correct. Chaque moteur de rendu bascule à son prochain emprunt : aucune requête n'attend ni ne voit un demi-changement.</p>
</entry>
