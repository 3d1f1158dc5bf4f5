<strings><string key="link.used">Ce lien a déjà servi.</string></strings>
