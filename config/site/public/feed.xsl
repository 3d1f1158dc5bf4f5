<!-- Plain XSLT 1.0, as it would be written for a browser. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:atom="http://www.w3.org/2005/Atom" exclude-result-prefixes="atom">
  <xsl:output method="html" doctype-system="about:legacy-compat"/>

  <xsl:template match="/atom:feed">
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title><xsl:value-of select="atom:title"/></title>
        <link rel="stylesheet" href="style.css"/>
        <link rel="icon" href="icon.svg"/>
      </head>
      <body>
        <main>
          <h1><a href="{atom:link[not(@rel)]/@href}"><xsl:value-of select="atom:title"/></a></h1>
          <p class="lead"><xsl:value-of select="atom:subtitle"/></p>
          <ul class="entries">
            <xsl:for-each select="atom:entry">
              <li>
                <a href="{atom:link/@href}"><xsl:value-of select="atom:title"/></a>
                <span><xsl:value-of select="substring(atom:updated, 1, 10)"/></span>
              </li>
            </xsl:for-each>
          </ul>
        </main>
      </body>
    </html>
  </xsl:template>
</xsl:stylesheet>
