<entry date="2026-09-07">
  <title xml:lang="en">Content needs no refresh</title>
  <title xml:lang="fr">Le contenu se passe d'actualisation</title>
  <p xml:lang="en">Edit this file and reload the page. Break it, and its last good copy stays up while
    /actuator/refresh tells you where the mistake is.</p>
  <p xml:lang="fr">Modifiez ce fichier et rechargez la page. Cassez-le : sa dernière bonne copie reste en ligne, et
    /actuator/refresh vous dit où est l'erreur.</p>
</entry>
