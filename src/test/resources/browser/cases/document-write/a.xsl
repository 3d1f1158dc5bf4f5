<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><html><head><title>T</title></head><body><script>document.write("&lt;p>written&lt;/p>")</script><noscript><p>no</p></noscript></body></html></xsl:template>
</xsl:stylesheet>
