<!-- The profile of an account that builds assessments. -->
<record>
  <field name="account_id" references="platen_accounts" required="true" unique="true" on-delete="cascade"/>
  <field name="display_name" length="80" required="true"/>
</record>
