<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:import href="../paging.xsl"/>
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="assessments"/>
  <xsl:param name="actions"/>

  <xsl:template match="assessments[empty($assessments/rows/row)]">
    <p class="lead" string="surveys.none"/>
  </xsl:template>

  <xsl:template match="assessments">
    <ul class="entries">
      <xsl:for-each select="$assessments/rows/row">
        <li>
          <a class="user-text" href="/surveys/{id}">{title}</a>
          <span>
            <xsl:value-of separator=" · " select="p:string('kind.' || kind),
                p:string('surveys.progress', (answered, invited)), accepting[. = 0]/p:string('surveys.closed')"/>
          </span>
        </li>
      </xsl:for-each>
    </ul>
    <xsl:apply-templates select="$assessments/rows" mode="paging"/>
  </xsl:template>

  <xsl:template match="actions">
    <table id="log">
      <tr><th string="log.when"/><th string="log.what"/></tr>
      <xsl:for-each select="$actions/rows/row">
        <tr>
          <td><time datetime="{happened}">{p:string('surveys.time', happened)}</time></td>
          <td class="user-text">
            <xsl:value-of select="p:string('log.' || action || detail/'.detail',
                (string(subject), if (action = 'invited') then number(detail) else string(detail)))"/>
          </td>
        </tr>
      </xsl:for-each>
    </table>
    <xsl:apply-templates select="$actions/rows" mode="paging"/>
  </xsl:template>
</xsl:stylesheet>
